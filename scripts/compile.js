// Bundles src/ into lib/, since Node runs no TypeScript under node_modules. A git install runs this on Node 20.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const lib = join(root, 'lib');
const stamp = join(lib, 'digest');

/** What `entryPoint()` in src/options/installation.ts can name. */
const entryPoint = /^src\/(cli\/main|site\/(index|loader)|(\w+\/)+worker)\.ts$/;

/** Packages with native parts, or that find their own files at run time. */
const external = [
  'astro',
  'esbuild',
  '@astrojs/*',
  'satteri',
  'pagefind',
  'tinypool',
  '@shikijs/langs',
  '@shikijs/themes',
];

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
    define: { SOURCE_DIGEST: JSON.stringify(digest) },
    // For the CommonJS packages in the bundle.
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
    metafile: true,
  });

  const stale = readdirSync(lib).filter((name) => !(`lib/${name}` in metafile.outputs));
  for (const name of stale) rmSync(join(lib, name), { recursive: true });

  const { bundleClient } = await import('./bundle-client.js');
  writeFileSync(join(lib, 'client.json'), JSON.stringify(await bundleClient()));
  writeFileSync(stamp, digest);
}

const digest = digestOf([
  ...sources,
  'package.json',
  'package-lock.json',
  'scripts/compile.js',
  'scripts/bundle-client.js',
]);
if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== digest) await compile(digest);
