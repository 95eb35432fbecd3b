// Bundles src/ into lib/, since Node runs no TypeScript under node_modules. A git install runs this on Node 20.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const lib = join(root, 'lib');
const stamp = join(lib, 'digest');

/** What `entryPoint()` in src/options/installation.ts can name. */
const entryPoint = /^src\/(cli\/main|site\/build\/compile-site|(\w+\/)+worker)\.ts$/;

/** Packages with native parts, or that find their own files at run time. */
const external = ['astro', '@astrojs/*', 'satteri', 'pagefind', 'tinypool', '@shikijs/langs', '@shikijs/themes'];

/**
 * `import` loads a built-in module at once, with all its lazy parts, which is a fifth of the time of a quick command.
 * These are the costly ones. In the bundle each is loaded when something of it is first used.
 */
const lazyBuiltins = {
  name: 'lazy-builtins',
  setup(build) {
    build.onResolve({ filter: /^node:(child_process|crypto|fs|os|process|util|zlib)$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'lazy' } : undefined,
    );

    build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => {
      const lazy = `Object.create(new Proxy({}, { get: (_, name) => (loaded ??= process.getBuiltinModule('${path}'))[name] }))`;
      return { contents: `let loaded; module.exports = ${path === 'node:process' ? 'process' : lazy};` };
    });
  },
};

const sources = readdirSync(join(root, 'src'), { recursive: true })
  .map((path) => `src/${path.replaceAll('\\', '/')}`)
  .filter((path) => statSync(join(root, path)).isFile())
  .sort();

function digestOf(paths) {
  const hash = createHash('sha256');
  for (const path of paths) hash.update(`${path}\0`).update(readFileSync(join(root, path)));
  return hash.digest('hex').slice(0, 16);
}

async function compile(digest) {
  const { build } = await import('esbuild');
  const entries = sources.flatMap((path) => entryPoint.exec(path)?.[1] ?? []);

  rmSync(stamp, { force: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: entries.map((name) => ({ in: `src/${name}.ts`, out: name.replaceAll('/', '-') })),
    outdir: lib,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node22',
    external,
    plugins: [lazyBuiltins],
    define: { SOURCE_DIGEST: JSON.stringify(digest) },
    // For the CommonJS packages in the bundle.
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
    metafile: true,
  });

  const stale = readdirSync(lib).filter((name) => !(`lib/${name}` in metafile.outputs));
  for (const name of stale) rmSync(join(lib, name), { recursive: true });
  writeFileSync(stamp, digest);
}

const digest = digestOf([...sources, 'package.json', 'package-lock.json', 'scripts/compile.js']);
if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== digest) await compile(digest);
