// The compiled package in a project of its own, built by Astro's command and by ours.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { packageRoot } from '../../src/options/installation.ts';
import { reply, shell } from '../render/support.ts';
import { chat, contentOf } from '../site/support.ts';
import { readFiles, temporaryFolder } from '../support/files.ts';
import { filesHolding } from './support.ts';

const astro = join(packageRoot, 'node_modules/astro/bin/astro.mjs');
const threadpress = join(packageRoot, 'bin/threadpress.js');
const env = {
  PATH: process.env.PATH,
  HOME: process.env.HOME,
  ASTRO_TELEMETRY_DISABLED: '1',
  ASTRO_DISABLE_UPDATE_CHECK: 'true',
};

let root;
const run = (...args) => promisify(execFile)(process.execPath, args, { cwd: root, env });
const read = (path) => readFileSync(join(root, path), 'utf8');

beforeAll(async () => {
  root = temporaryFolder({
    ...contentOf(
      chat('one', { turns: [['Ring the bell', shell('pull', 'quince'), reply('It rang.')]] }),
      chat('medlar'),
    ),
    'content/pages/notes.mdx': '---\ntitle: Notes\n---\n\n<Session id="one" />\n',
    'public/robots.txt': 'Disallow: /',
    'astro.config.mjs': "import threadpress from 'threadpress';\nexport default { integrations: [threadpress()] };",
    'threadpress.config.mjs':
      "export default { base: '/team/', prefix: '/ai', components: { ToolCall: 'Call.astro' } };",
    'Call.astro': `---
import { ToolCall } from 'threadpress/components';
---
<div class="own-call" data-kind={Astro.props.kind}><ToolCall {...Astro.props}><slot /></ToolCall></div>
<style>.own-call { outline: 3px dotted; }</style>`,
  });
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(packageRoot, join(root, 'node_modules/threadpress'));
  for (const name of ['astro', '@astrojs'])
    symlinkSync(join(packageRoot, 'node_modules', name), join(root, 'node_modules', name));

  await run(join(packageRoot, 'scripts/compile.js'));
  await run(astro, 'build');
});

test('`astro build` and `threadpress build` give the same pages, wherever the cache is', async () => {
  // Where the system has it, /dev/shm shares neither a folder nor a file system with the site.
  const cache = join(existsSync('/dev/shm') ? '/dev/shm' : temporaryFolder(), `threadpress-test-${process.pid}`);
  onTestFinished(() => rmSync(cache, { recursive: true, force: true }));
  await run(threadpress, 'build', '--out', 'ours', '--cache', cache);

  // Astro derives the scope of a component's styles from its path below the project.
  const pagesIn = (out) =>
    [...readFiles(join(root, out))]
      .filter(([path]) => /\.(html|xml|txt)$|sessions\.json$/.test(path))
      .map(([path, bytes]) => [path, bytes.toString().replace(/data-astro-cid-\w+|[\w-]{8}\.css/g, '')]);

  expect(pagesIn('dist').map(([path]) => path)).toEqual(
    expect.arrayContaining(['404.html', 'robots.txt', 'ai/index.html', 'ai/s/one/index.html']),
  );
  expect(pagesIn('ours')).toEqual(pagesIn('dist'));
  expect(filesHolding(join(root, 'ours'), 'dotted')).not.toEqual([]);
  expect(JSON.parse(read('ours/ai/sessions.json')).map(({ url }) => url)).toContain('/team/ai/s/one/');
});

test("a team's component draws tool calls on the page, in an embed and in the HTML export", async () => {
  const { stdout } = await run(threadpress, 'export', 'one', '--format', 'html');

  for (const html of [read('dist/ai/s/one/index.html'), read('dist/ai/pages/notes/index.html'), stdout]) {
    expect(html).toMatch(/<div class="own-call" data-kind="shell"[^>]*><details[^]*quince/);
  }
  expect(stdout).toContain('dotted');
});

test("`astro dev` serves the pages and no source, and `remove` leaves nothing in Astro's stores", async () => {
  const child = spawn(process.execPath, [astro, 'dev', '--host', '127.0.0.1', '--port', '0'], { cwd: root, env });
  const ended = once(child, 'exit');
  let output = '';
  child.stdout.on('data', (text) => (output += text));

  try {
    const origin = await vi.waitUntil(() => /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0], { timeout: 120_000 });
    const get = async (path) => (await fetch(origin + path)).text();

    expect(await get('/team/ai/s/one/')).toContain('It rang.');
    expect(await get('/team/ai/sessions.json')).toContain('medlar');
    for (const path of ['/team/content/one.json', '/content/one.json?raw', `/@fs${root}/content/one.json`]) {
      expect(await get(path)).not.toContain('Ring the bell');
    }
  } finally {
    child.kill();
    await ended;
  }

  const stores = () =>
    ['.astro', '.threadpress'].flatMap((folder) => filesHolding(join(root, folder), 'Answer of medlar'));
  expect(stores()).toContain('data-store.json');
  await run(threadpress, 'remove', 'medlar');
  expect(stores()).toEqual([]);
});
