// What a user would put together instead: Astro's glob loader, render(), Shiki in two themes, then Pagefind's command.
import { copyFileSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageRoot } from '../../src/options/installation.ts';
import { largestCopies } from './corpus.js';
import { measure } from './measure.js';

const modules = join(packageRoot, 'node_modules');
const head = '<meta charset="utf-8" /><meta name="viewport" content="width=device-width" />';

const project = {
  'package.json': '{ "type": "module" }',
  'astro.config.mjs': `export default {
  cacheDir: '.cache',
  vite: { cacheDir: '.cache' },
  markdown: { shikiConfig: { themes: { light: 'github-light', dark: 'github-dark' } } },
};`,
  'src/content.config.ts': `import { defineCollection } from 'astro:content';
import { glob } from 'astro/loaders';
export const collections = { sessions: defineCollection({ loader: glob({ pattern: '*.md', base: 'sessions' }) }) };`,
  'src/pages/index.astro': `---
import { getCollection } from 'astro:content';
const sessions = await getCollection('sessions');
---
<html lang="en"><head>${head}</head><body><ul>{sessions.map(({ id }) => <li><a href={\`/s/\${id}/\`}>{id}</a></li>)}</ul></body></html>`,
  'src/pages/s/[id].astro': `---
import { getCollection, render } from 'astro:content';
export const getStaticPaths = async () => (await getCollection('sessions')).map((entry) => ({ params: { id: entry.id }, props: { entry } }));
const { Content } = await render(Astro.props.entry);
---
<html lang="en"><head>${head}</head><body><main data-pagefind-body><Content /></main></body></html>`,
  'public/search/index.html': `<!doctype html><html lang="en"><head>${head}</head><body><main><input type="search" /><ol></ol></main>
<script type="module">
  import * as pagefind from '/pagefind/pagefind.js';
  pagefind.init();
  document.querySelector('input').addEventListener('input', async ({ target }) => {
    const { results } = await pagefind.search(target.value);
    const hits = await Promise.all(results.slice(0, 10).map((result) => result.data()));
    document.querySelector('ol').innerHTML = hits.map((hit) => \`<li><a data-search-result href="\${hit.url}">\${hit.excerpt}</a></li>\`).join('');
  });
</script></body></html>`,
};

export function createBaseline(root) {
  for (const [path, content] of Object.entries(project)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  mkdirSync(join(root, 'sessions'));
  symlinkSync(modules, join(root, 'node_modules'), 'junction');

  return {
    name: 'Baseline',
    out: join(root, 'dist'),

    /** One file an id. Only what changed is copied, so that Astro's own cache can help. */
    take(sources, only) {
      for (const { id, path } of largestCopies(sources)) {
        if (!only || path === only) copyFileSync(path, join(root, 'sessions', `${id}.md`));
      }
    },

    forget() {
      for (const folder of ['.cache', '.astro', 'dist']) rmSync(join(root, folder), { recursive: true, force: true });
    },

    async build() {
      const settings = {
        cwd: root,
        env: { ASTRO_TELEMETRY_DISABLED: '1', NODE_OPTIONS: '--max-old-space-size=12000' },
      };
      const pages = await measure([join(modules, 'astro/bin/astro.mjs'), 'build'], settings);
      const index = await measure([join(modules, 'pagefind/lib/runner/bin.cjs'), '--site', 'dist'], settings);
      return { seconds: pages.seconds + index.seconds, megabytes: Math.max(pages.megabytes, index.megabytes) };
    },
  };
}
