import { expect, test } from 'vitest';
import { movedTarget } from '../../src/model/permalinks.ts';
import { htmlOf, plain, render, renderPages, reply, sessionOf, textOf, tool } from './support.ts';

test('a notice that opens a turn is drawn with its link, and a hidden turn says so', async () => {
  const notice = { type: 'notice', kind: 'context', text: 'The body of a skill' };
  const turns = [
    { number: 1, prompt: null, notice, blocks: [] },
    { number: 2, prompt: { kind: 'command', text: '/review' }, notice, blocks: [] },
    { number: 3, prompt: null, hidden: true, blocks: [] },
  ];
  const { transcript } = (await renderPages({ ...sessionOf([]), turns })).pages[0];

  expect(textOf(transcript).replace(/\s+/g, ' ').trim()).toBe(
    'Turn 1 Added context The body of a skill Turn 2 /review Added context The body of a skill Turn 3 Turn 3 is hidden.',
  );
  expect(transcript.match(/(?<=href=")[^"]+/g)).toEqual(['#t1', '#t2', '#t3']);
});

test('a question shows its options and the answer unfolded, even among many steps', async () => {
  const options = [{ text: 'Red', description: 'Warm' }, { text: 'Red wine' }, { text: 'Blue' }];
  const fields = [
    { name: 'Which colours?', value: 'Red wine, Blue' },
    { name: 'Anything else?', value: 'No' },
  ];
  const input = [{ type: 'question', text: 'Which colours?', options }];
  const reads = Array(4).fill(tool('read'));
  const html = await htmlOf(...reads, tool('question', { input, output: [{ type: 'fields', fields }] }), ...reads);

  expect(html).not.toContain('more steps');
  expect(html.match(/(?<=class="chosen"><b>)[^<]+/g)).toEqual(['Red wine', 'Blue']);
  expect(textOf(html)).toContain('Which colours?\nRed Warm\nRed wine\nBlue\nAnswer Red wine, Blue\nAnything else? No');
});

test.each([
  [{ status: 'ok' }, [], 'Plan for approval Approved\nMove it'],
  [{ status: 'refused' }, [plain('Too much')], 'Plan for approval Not approved\nMove it\nResponse Too much'],
  [undefined, [], 'Plan for approval \nMove it'],
])('a plan with the outcome %j shows whether it was approved', async (outcome, output, text) => {
  const html = await htmlOf(tool('approval', { input: [{ type: 'markdown', text: '# Move it' }], output, outcome }));

  expect(textOf(html)).toContain(text);
  expect(html).not.toContain('<details');
});

test('a closing plan that is carried out in a fresh session is not shown as refused', async () => {
  const turns = [['Plan it', tool('approval', { name: 'ExitPlanMode', outcome: { status: 'refused' } })]];
  const pageOf = async (summary) => (await render(turns, {}, { summary })).pages[0];

  expect((await pageOf({})).transcript).toContain('Not approved');
  expect(JSON.stringify(await pageOf({ continuedBy: ['next'] }))).not.toMatch(/Not approved|refusal/);
});

test.each([
  [{ change: 'deleted', text: '' }, 'Deleted a.ts'],
  [{ change: 'created', text: '+a' }, 'Created a.ts'],
  [{ movedFrom: 'old.ts', text: '' }, 'Moved old.ts → a.ts'],
])('the diff %j says what became of its file', async (diff, text) => {
  expect(await htmlOf(tool('edit', { input: [{ type: 'diff', path: 'a.ts', ...diff }] }))).toContain(text);
});

test('a folded run owns up to a refused call', async () => {
  const html = await htmlOf(...Array(6).fill(tool('read')), tool('edit', { outcome: { status: 'refused' } }));
  expect(html).toContain('1 refused');
});

test("the header has the team's note", async () => {
  const { pages } = await render([['Hi', reply('Hello')]], { note: 'Read <this> first' });
  expect(textOf(pages[0].heading)).toContain('Read <this> first');
});

test.each([
  ['t3', 'other#t1'],
  ['t3-2-4', 'other#t1-2-4'],
  ['t3-7', 't2-6'],
  ['t3-7-1', 't2-6-1'],
  ['t30', undefined],
])('the anchor %s has moved to %s', (anchor, target) => {
  expect(movedTarget(anchor, { t3: 'other#t1', 't3-7': 't2-6' })).toBe(target);
});
