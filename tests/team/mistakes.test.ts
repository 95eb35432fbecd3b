import { describe, expect, test } from 'vitest';
import { assistant, result, use } from '../formats/native-logs.ts';
import { runCli } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { log, redacting, teamSite } from './support.ts';

const returning = ({ sessions }) => sessions.flatMap((session) => session.returning);

describe('text that was redacted by mistake', () => {
  const source = () => log('a', ['Ship Acme Rye and Acme Spelt today', 'Thanks']);

  test('stays out until it is reread, and add knows that it could return', async () => {
    const site = teamSite();
    site.rules.redact = redacting([/Acme \w+/]);
    await site.add(source());

    site.rules.redact = redacting([/Acme Rye/]);
    expect(returning(await site.add(source()))).toContainEqual({ anchor: 't1', text: 'Acme Spelt' });
    expect(site.holding('Spelt')).toEqual([]);

    await site.add(source(), { reread: true });
    expect(await site.load('a')).toMatchObject({ title: 'Ship [REDACTED:custom] and Acme Spelt today' });
    expect(await site.prompts('a')).toEqual(['1 Ship [REDACTED:custom] and Acme Spelt today', '2 Thanks']);
    expect(returning(await site.add(source()))).toEqual([]);
  });

  test('returns by itself once it is allowed, and nothing else does', async () => {
    const site = teamSite();
    site.rules.redact = redacting([/Acme \w+/]);
    await site.add(source());

    site.rules.redact = redacting([], [/Acme Spelt/]);
    await site.add(source());
    expect(await site.prompts('a')).toEqual(['1 Ship [REDACTED:custom] and Acme Spelt today', '2 Thanks']);
    expect(site.holding('Rye')).toEqual([]);
  });

  test("a private pattern's value does not return when its call is answered", async () => {
    const site = teamSite();
    const call = use('c', 'Bash', { command: 'ping quince' });
    await site.add(log('a', [['Try', call]]), { privateRules: redacting([/quince/]) });
    await site.add(log('a', [['Try', call, result('c', 'It is up')]]));

    expect([site.holding('quince'), site.holding('It is up').length]).toEqual([[], 1]);
  });

  test('the command shows what would return, and stores it only on a yes', async () => {
    const site = teamSite();
    const run = (input, ...flags) => runCli(['add', source(), '--author', 'Ada', ...flags], { cwd: site.root, input });
    await site.add(source(), { privateRules: redacting([/Spelt/]) });
    writeFiles(site.root, { 'threadpress.config.mjs': 'export default {};' });

    expect((await run('')).stderr).toContain('--reread');
    expect(await run('', '--reread')).toMatchObject({ code: 1, stdout: expect.stringMatching(/a#t1 .* Spelt/) });
    expect(site.holding('Spelt')).toEqual([]);
    expect(await run('y\n', '--reread')).toMatchObject({ code: 0 });
    expect(site.holding('Spelt')).toHaveLength(1);
  });
});

const asVersion1 = (session) => {
  session.version = 1;
  delete session.lastTurn;
  delete session.detailsCheck;
  for (const turn of session.turns) delete turn.size;
};

describe.each([
  ['version 2', () => {}],
  ['version 1', asVersion1],
])('an edit by hand in a file of %s', (_, downgrade) => {
  const turn = (prompt, ...replies) => [prompt, ...replies.map((reply) => assistant(reply))];
  const turnsWith = (index, changed) =>
    [turn('One', 'Yes'), turn('Two', 'Yes'), turn('Three', 'Yes')].with(index, changed);
  const quinceIn = (index) => turnsWith(index, turn('Ask the quince people', 'Fine'));

  test.each([
    ['a word of a prompt', quinceIn(1), ({ turns }) => (turns[1].prompt.text = 'Ask the people')],
    ['the end of a prompt', quinceIn(1), ({ turns }) => (turns[1].prompt.text = 'Ask the')],
    ['a word that is overwritten', quinceIn(1), ({ turns }) => (turns[1].prompt.text = 'Ask the xxxxxx people')],
    ['a whole prompt', quinceIn(2), ({ turns }) => (turns[2].prompt.text = 'Something else entirely, and longer')],
    ['a turn in the middle', quinceIn(1), ({ turns }) => turns.splice(1, 1)],
    ['the last turn', quinceIn(2), ({ turns }) => turns.pop()],
    ['a turn, with the rest renumbered', quinceIn(1), ({ turns }) => (turns.splice(1, 1), (turns[1].number = 2))],
    ['a first block', turnsWith(1, turn('Two', 'A quince', 'So')), ({ turns }) => turns[1].blocks.shift()],
    ['the very last block', turnsWith(2, turn('Three', 'So', 'A quince')), ({ turns }) => turns[2].blocks.pop()],
    [
      'a word of the first prompt and the title',
      quinceIn(0),
      (session) => (session.title = session.turns[0].prompt.text = 'Ask the people'),
    ],
    [
      "a call's output",
      turnsWith(1, ['Two', use('c', 'Bash', { command: 'ls' }), result('c', 'quince')]),
      ({ turns }) => (turns[1].blocks[0].output = []),
    ],
  ])('holds for %s, while the session grows, until it is reread', async (_, turns, change) => {
    const site = teamSite();
    await site.add(log('a', turns));
    site.editByHand('a', (session) => (downgrade(session), change(session)));

    for (const source of [turns, turns, [...turns, 'Four'], [...turns, 'Four', 'Five']]) {
      expect(JSON.stringify(returning(await site.add(log('a', source))))).toContain('quince');
      expect(site.holding('quince')).toEqual([]);
    }
    expect((await site.prompts('a')).slice(-2)).toEqual(['4 Four', '5 Five']);

    await site.add(log('a', [...turns, 'Four', 'Five']), { reread: true });
    expect(site.holding('quince')).toHaveLength(1);
    expect(await site.prompts('a')).toHaveLength(5);
  });

  test('holds for a title and for words that were added', async () => {
    const site = teamSite();
    await site.add(log('a', ['One']));
    site.editByHand('a', (session) => {
      downgrade(session);
      session.title = 'Our best loaf';
      session.turns[0].blocks[0].text += ' (Wrong, says Ada.)';
    });

    await site.add(log('a', ['One', 'Two']));
    expect(await site.load('a')).toMatchObject({
      title: 'Our best loaf',
      turns: [{ blocks: [{ text: 'Done: One (Wrong, says Ada.)' }] }, { number: 2 }],
    });
  });
});

test('a turn that was edited while it ran still gains its later blocks', async () => {
  const site = teamSite();
  await site.add(log('a', [['Go', assistant('A quince')]]));
  site.editByHand('a', ({ turns }) => (turns[0].blocks[0].text = 'A'));
  await site.add(log('a', [['Go', assistant('A quince'), assistant('Done')]]));

  expect((await site.load('a')).turns[0].blocks).toMatchObject([{ text: 'A' }, { text: 'Done' }]);
});
