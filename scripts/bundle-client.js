// Bundles the browser's code. scripts/compile.js saves the result in lib/, and a run from source asks for it afresh.
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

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

  return {
    files: outputFiles.map(({ path, text }) => ({ path: relative(root, path).replaceAll('\\', '/'), content: text })),
    scripts: Object.fromEntries(sources.map(([name, source]) => [name, [...new Set(withImports(outputOf(source)))]])),
  };
}
