import { edit, numberedLines, plain, reply, sessionOf, shell, tool } from '../render/support.ts';

export const pixel = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

const notice = (kind, text) => ({ type: 'notice', kind, text });
const colours = [30, 31, 32, 33, 34, 35, 36].map((code) => `\x1b[${code}mcolour\x1b[0m`).join(' ');
const items = ['done', 'active', 'pending', 'cancelled'].map((status) => ({
  status,
  text: `A step that is ${status}`,
}));
const longFile = Array.from({ length: 300 }, (_, index) => `const value${index} = 1; // ${'-'.repeat(130)}`).join('\n');

const answer = `## The cause

The total is read **before** the discount arrives, in \`${'long/'.repeat(20)}cart.ts\`. See [the guide](https://example.com).

| Run | ${'Result | '.repeat(12)}
|---|${'---|'.repeat(12)}
| 1 | ${'failed | '.repeat(12)}

- [x] Found
- [ ] Mended

\`\`\`
${'wide '.repeat(60)}
\`\`\``;

export const everyView = sessionOf(
  [
    [
      {
        kind: 'text',
        text: 'Why is the total wrong?',
        images: [{ type: 'image', mediaType: 'image/png', data: pixel }],
      },
      { type: 'thinking', text: 'It may be a race.' },
      shell('npm test', `${colours}\nexpected 40 to be 36`, { outcome: { status: 'failed', exitCode: 1 } }),
      edit(
        '/work/shop/src/cart.ts',
        "@@ -1 +1 @@\n-let total: Sum = add(1, 'a'); // old\n+const total: Pence = sum(2, 'b'); // new",
      ),
      edit('/work/shop/src/cart.ts', '+export {};'),
      tool('plan', { input: [{ type: 'checklist', items }] }),
      tool('search', { subject: 'total', output: [plain('src/cart.ts:4:total')] }),
      tool('other', { name: 'mcp__tracker__get', input: [{ type: 'fields', fields: [{ name: 'id', value: '7' }] }] }),
      tool('task', { subagent: { type: 'subagent', prompt: 'Look', blocks: [shell('grep', 'found in stock.ts')] } }),
      notice('interruption', ''),
      reply(answer),
    ],
    [
      'Read the values',
      tool('read', { subject: 'a.ts', path: 'a.ts', output: [{ type: 'code', text: longFile, firstLine: 1 }] }),
    ],
    [{ kind: 'command', text: '/review src' }, notice('compaction', numberedLines(5))],
    [numberedLines(60), reply('Done.')],
  ],
  {
    id: 'views',
    title: 'Fix the total',
    provider: 'Claude Code',
    models: ['claude-opus-4-7'],
    startedAt: '2026-04-24T09:09:00.000Z',
    endedAt: '2026-04-24T09:27:00.000Z',
    project: 'shop',
    cwd: '/work/shop',
    tags: { git_commit: 'abc1234' },
  },
);

export const veryLong = sessionOf(
  Array.from({ length: 300 }, (_, index) => [
    `Question ${index + 1}`,
    reply(`answer${index + 1} ${'word '.repeat(1200)}`),
  ]),
  { id: 'long' },
);

const markup = [
  `"'></title></code></pre></summary></details><script>ran=1</script><img src=/missing onerror="ran=1">`,
  '<style>*{display:none}</style><svg onload="ran=1"></svg><iframe srcdoc="<script>parent.ran=1</script>"></iframe>',
  '<base href="/"><p id="t1" style="color:red" tabindex=1 autofocus onfocus="ran=1">',
].join('');

const prose = `${markup}\n\n<table><tr><td>${markup}</td></tr></table>\n\n[a](javascript:ran=1) ![b](/missing "${markup}")\n\n\`\`\`${markup}\n${markup}\n\`\`\``;

const parts = [
  ...['command', 'plain'].map((type) => ({ type, text: markup })),
  { type: 'markdown', text: prose },
  { type: 'code', text: markup, path: `${markup}.html`, language: markup },
  { type: 'diff', text: `+${markup}`, path: markup },
  { type: 'checklist', items: [{ status: 'done', text: markup }] },
  { type: 'fields', fields: [{ name: markup, value: markup }] },
  { type: 'image', mediaType: 'image/svg+xml', data: btoa('<svg onload="ran=1"/>') },
];

const subagent = { type: 'subagent', name: markup, model: markup, prompt: prose, blocks: [reply(prose)] };
const labels = { name: markup, subject: markup, description: markup, path: markup };
const fields = ['title', 'provider', 'project', 'author', 'branch', 'cwd', 'command', 'agentId'];

export const hostile = sessionOf(
  [
    [
      prose,
      { type: 'thinking', text: prose },
      ...['edit', 'shell', 'other'].map((kind) => tool(kind, { ...labels, input: parts, output: parts, subagent })),
      subagent,
      notice('error', markup),
      notice('compaction', prose),
    ],
    [{ kind: 'command', text: markup }],
    [{ kind: 'shell', text: markup }, reply(prose)],
  ],
  {
    ...Object.fromEntries(fields.map((field) => [field, markup])),
    id: 'hostile',
    models: [markup],
    repositoryUrl: 'javascript:ran=1',
    pullRequestUrls: ['javascript:ran=1'],
    tags: { [markup]: markup, git_commit: 'abc1234' },
  },
);
