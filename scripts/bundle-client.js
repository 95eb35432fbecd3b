// Bundles the browser's code. scripts/compile.js saves the result in lib/, and a run from source asks for it afresh.
import { createHash } from 'node:crypto';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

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

export async function bundleClient() {
  const sources = Object.entries(entryPoints).map(([name, file]) => [name, `src/site/client/${file}`]);
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: Object.fromEntries(sources),
    outdir: 'assets',
    entryNames: '[name].[hash]',
    chunkNames: '[name].[hash]',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    write: false,
    metafile: true,
  });

  const withImports = (path) => [
    path,
    ...metafile.outputs[path].imports.flatMap(({ kind, path }) =>
      kind === 'import-statement' ? withImports(path) : [],
    ),
  ];
  const outputOf = (source) =>
    Object.keys(metafile.outputs).find((path) => metafile.outputs[path].entryPoint === source);

  const files = outputFiles.map(({ path, text }) => ({
    path: relative(root, path).replaceAll('\\', '/'),
    content: text,
  }));
  const scripts = Object.fromEntries(
    sources.map(([name, source]) => [name, [...new Set(withImports(outputOf(source)))]]),
  );
  const embed = await embedStyles();

  return { files: [...files, embed], scripts, embedStyles: embed.path };
}
