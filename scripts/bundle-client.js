// Bundles the browser's code. scripts/compile.js saves the result in lib/, and a run from source asks for it afresh.
import { createHash } from 'node:crypto';
import { basename, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const fromRoot = (path) => relative(root, path).replaceAll('\\', '/');

/** What `<Script name="…" />` can load, from src/site/client/. */
const entryPoints = {
  layout: 'layout.ts',
  list: 'list.ts',
  insights: 'insights.ts',
  compare: 'compare/page.ts',
  search: 'search/page.ts',
  'not-found': 'not-found.ts',
  session: 'session/page.ts',
  code: 'session/code.ts',
  highlighter: 'session/highlight-worker.ts',
};

/**
 * The styles of an embed in someone else's page. They are nested in one class, so that they reach nothing else, and
 * are in no layer, so that the page's rules for bare elements do not win over them.
 */
async function embedStyles() {
  const contents = ['render/styles/base', 'render/styles/transcript', 'site/styles/embed']
    .map((name) => `@import './src/${name}.css';`)
    .join('');
  const { outputFiles } = await build({
    stdin: { contents, loader: 'css', resolveDir: root },
    bundle: true,
    write: false,
  });
  const rules = outputFiles[0].text.replace(/:root|^\s*body(?= \{)/gm, '&').replace(/@layer \w+/g, '@media all');

  const nested = `.threadpress-embed { * { all: revert } ${rules} & { margin-block: 1.5rem; color-scheme: inherit; background: none } }`;
  const { code } = await transform(nested, { loader: 'css', minify: true });
  return { path: `assets/embed.${createHash('sha256').update(code).digest('hex').slice(0, 8)}.css`, content: code };
}

/**
 * These are one file each. Split, they would be a dozen requests that queue ahead of a page's styles. What they import
 * on demand has its own copy of any module that they hold.
 */
const unsplit = ['layout', 'session'];

const settings = {
  absWorkingDir: root,
  outdir: 'assets',
  entryNames: '[name].[hash]',
  chunkNames: '[name].[hash]',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2023',
  // Shiki's table of languages can import every grammar, but browsers fetch those that the site has.
  external: ['@shikijs/langs/*'],
  write: false,
  metafile: true,
};

const outputOf = ({ outputs }, source) => Object.keys(outputs).find((path) => outputs[path].entryPoint === source);

/** Points each `import()` at the file that another build made of it. */
const importOnDemandFrom = (metafile) => ({
  name: 'import-on-demand',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      return { path: `./${basename(outputOf(metafile, fromRoot(join(resolveDir, path))))}`, external: true };
    }),
});

export async function bundleClient() {
  const sources = Object.entries(entryPoints).map(([name, file]) => [name, `src/site/client/${file}`]);
  const split = await build({ ...settings, entryPoints: Object.fromEntries(sources), splitting: true });
  const whole = await build({
    ...settings,
    entryPoints: Object.fromEntries(sources.filter(([name]) => unsplit.includes(name))),
    plugins: [importOnDemandFrom(split.metafile)],
  });

  const metafile = { outputs: { ...whole.metafile.outputs, ...split.metafile.outputs } };
  const outputFiles = [...whole.outputFiles, ...split.outputFiles];
  const withImports = (path) => [
    path,
    ...metafile.outputs[path].imports.flatMap(({ kind, path }) =>
      kind === 'import-statement' ? withImports(path) : [],
    ),
  ];

  const files = outputFiles.map(({ path, text }) => ({ path: fromRoot(path), content: text }));
  const scripts = Object.fromEntries(
    sources.map(([name, source]) => [name, [...new Set(withImports(outputOf(metafile, source)))]]),
  );
  const embed = await embedStyles();

  return { files: [...files, embed], scripts, embedStyles: embed.path };
}
