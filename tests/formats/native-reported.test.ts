// Made-up logs, each with a trait that people have reported in real ones.

import { join } from 'node:path';
import { expect, it } from 'vitest';
import { archiveOf } from '../archive/support.ts';
import { readFiles } from '../support/files.ts';
import { blocksOf, promptsOf } from './native-logs.ts';

/** The one session of a case, which must be read with nothing to report. */
async function open(name, options) {
  const files = [...readFiles(join(import.meta.dirname, '../fixtures/reported', name))];
  const { archive } = await archiveOf(
    Object.fromEntries(files.map(([path, bytes]) => [`content/${path}`, bytes])),
    options,
  );
  const { problems, skipped, unknownRecords } = archive.report();

  expect([problems, skipped, unknownRecords, archive.summaries().length]).toEqual([[], [], {}, 1]);
  return archive.load(archive.summaries()[0].id);
}

it('leaves out the rows of an overwritten file with the tool output', async () => {
  expect(JSON.stringify(await open('claude-overwritten-file'))).toContain('PRIVATE-ROW');

  const session = await open('claude-overwritten-file', '{ publish: { toolOutput: false } }');
  expect(JSON.stringify(session)).not.toContain('PRIVATE-ROW');
  expect(blocksOf(session)[0].input).toMatchObject([{ type: 'code', text: 'name,salary\nTest Person,1\n' }]);
});

it.each([
  ['codex-guardian', ['tool', 'omitted', 'text']],
  ['codex-guardian-unlinked', ['tool', 'text']],
])("does not publish the approval reviewer's thread in %s", async (name, types) => {
  const session = await open(name);
  expect([session.models, blocksOf(session).map(({ type }) => type)]).toEqual([['gpt-5.6'], types]);
});

it("takes a thread's name from the index, and leaves out the app's open address", async () => {
  const session = await open('codex-desktop');

  expect([session.title, promptsOf(session)]).toEqual(['Blue button', ['Make the button blue.']]);
  expect(session.usage).toEqual({ input: 100, cacheRead: 600, cacheWrite: 300, output: 50 });
  expect(JSON.stringify(session)).not.toContain('hr.example.com');
});

it('shows pasted text without its tags, and names the session that continues', async () => {
  const session = await open('claude-pasted');

  expect(promptsOf(session)[0]).toBe('TypeError: cart is undefined at checkout.js:12\n\nWhy does this fail?');
  expect(session.continuedBy).toEqual(['5b1d0000-0000-4000-8000-000000000002']);
});

it('shows a replayed history once, and leads its anchors to the originals', async () => {
  const session = await open('claude-replayed-history');

  expect(session.turns.map(({ number, prompt, blocks }) => [number, prompt.text, blocks.length])).toEqual([
    [1, 'Count the jars', 2],
    [2, 'continue', 1],
    [5, 'continue', 1],
  ]);
  expect([session.movedAnchors, session.usage.output]).toEqual([{ t3: 't1', t4: 't2' }, 20]);
});

it.each([
  ['teammate-message', [1, 2, 3]],
  ['task-usage-tags', [1]],
])('shows what other agents sent in %s as notices', async (name, numbers) => {
  const session = await open(name);

  expect(session.turns.map(({ number }) => number)).toEqual(numbers);
  expect(promptsOf(session).filter(Boolean)).toHaveLength(1);
  expect(JSON.stringify(session)).toMatch(/twelve pears/i);
  expect(JSON.stringify(session)).not.toMatch(/[<>]/);
});

it('takes a comment on a diff as the prompt', async () => {
  const session = await open('codex-diff-comment');
  expect([session.title, promptsOf(session)]).toEqual(['Rename this to tare', ['Rename this to tare\n\n`scale.js:4`']]);
});

it('writes directives as Markdown', async () => {
  expect(blocksOf(await open('codex-directives'))[0].text).toMatch(
    /^One problem.\n\n\*\*Tare is ignored\*\* `scale.js:4`\n\nSubtract the tare first.\n+The report is `[\w/]+report.pdf`$/,
  );
});

it('shows the scripts of code mode as the calls that they make', async () => {
  expect(blocksOf(await open('codex-code-mode')).slice(0, 2)).toMatchObject([
    { kind: 'edit', path: 'scale.js', input: [{ text: '@@\n-const tare = 0;\n+const tare = 2;' }], output: [] },
    { kind: 'shell', subject: 'npm test', input: [{ type: 'command' }], output: [{ text: '3 passed' }] },
  ]);
});

it("names an encrypted task, shows no ciphertext and keeps an agent's address", async () => {
  const session = await open('codex-encrypted');

  expect(blocksOf(session)[0]).toMatchObject({ subject: 'audit_cart', subagent: { name: 'Euler' } });
  expect(JSON.stringify(session)).not.toMatch(/gAAAA|REDACTED/);
  expect(JSON.stringify(session)).toContain('Task name: /root/audit_cart');
});

it("puts a workflow's subagent under its call", async () => {
  const session = await open('workflow-journal');

  expect(blocksOf(session)[0].subagent.blocks).toMatchObject([{ prompt: 'Audit row one', blocks: [{ type: 'text' }] }]);
  expect(session.movedAnchors).toEqual({ 't1-3': 't1-1-1' });
});

it("counts an advisor's tokens apart, under its own model", async () => {
  const { usage, usageByModel } = await open('advisor-tokens');
  const rest = { day: '2026-10-05', cacheRead: 0, cacheWrite: 0 };

  expect(usage).toMatchObject({ input: 5200, output: 730 });
  expect(usageByModel).toEqual([
    { model: 'claude-opus-5', input: 200, output: 30, ...rest },
    { model: 'claude-opus-5-5', input: 5000, output: 700, subagent: true, ...rest },
  ]);
});

it.each([
  ['codex-cache-write', { input: 300, cacheRead: 400, cacheWrite: 300, output: 50 }],
  ['codex-compaction-tokens', { input: 10_500, cacheRead: 0, cacheWrite: 0, output: 470 }],
])('counts the tokens of %s', async (name, usage) => {
  expect(await open(name)).toMatchObject({ usage, usageByModel: [{ model: 'gpt-5.6', day: '2026-10-05', ...usage }] });
});
