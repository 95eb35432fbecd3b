import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeText, findHiddenText, hideText } from '../../src/archive/withhold/text.ts';
import { emptySession } from '../../src/model/session.ts';
import { applyRecords } from '../../src/team/content.ts';
import { editSession } from '../../src/team/edit.ts';
import { assistant, jsonl, result, use, user } from '../formats/native-logs.ts';
import { runCli } from '../support/cli.ts';
import { readFiles, temporaryFolder } from '../support/files.ts';
import { specStory } from '../support/transcripts.ts';
import { log, records, redacting, teamSite, turnsFrom } from './support.ts';

const turns = ['Bake for the quince people today', 'Wrap it'];
const later = [...turns, ['Send it', use('c', 'Bash', { command: 'mail Quince' }), result('c', 'to quince: sent')]];
const quince = { texts: ['quince'] };
const recordsOf = (site) => [...readFiles(join(site.root, 'content/.threadpress'))].map(([, bytes]) => String(bytes));

/** A site that has pulled only the records of another. */
function colleagueOf(site) {
  const colleague = teamSite();
  cpSync(join(site.root, 'content/.threadpress'), join(colleague.root, 'content/.threadpress'), { recursive: true });
  return colleague;
}

async function siteHiding(request, source = turns) {
  const site = teamSite();
  await site.add(log('a', source));
  await site.hide('a', request);
  return site;
}

describe('a hidden text', () => {
  test.each([
    ['as it was given, after another spelling', ['Ask Quince today', 'Open quinceworks.example']],
    ['in camel case', ['Ask QUINCE today', 'Call getQuinceClient']],
  ])("leaves a colleague's copy inside a longer word, %s", async (_, source) => {
    const colleague = colleagueOf(await siteHiding(quince, source));
    await colleague.add(log('a', source));
    expect(JSON.stringify(await colleague.load('a'))).not.toMatch(/quince/i);
  });

  test('leaves the stored file, the title, the notes and the cache, and stays out of later turns', async () => {
    const site = teamSite();
    await site.add(log('a', turns));
    editSession(await site.open(), 'a', { note: 'For the quince people' });
    await site.hide('a', quince);
    expect(site.holding('quince')).toEqual([]);

    await site.add(log('a', later), { reread: true });
    expect([site.holding('quince'), site.holding('Quince')]).toEqual([[], []]);
    expect(await site.load('a')).toMatchObject({
      title: 'Bake for the [REDACTED:hidden] people today',
      turns: { length: 3 },
    });
  });

  test.each([
    ['the same log, grown', () => log('a', later)],
    ['a resumed copy', () => log('b', [...turns, 'More quince'])],
    [
      'Markdown with other times and numbers',
      () => temporaryFolder({ 'a.md': specStory('a', [['Hello', 'Hi'], ...turns.map((turn) => [turn, 'A quince.'])]) }),
    ],
  ])('stays out when a colleague adds %s', async (_, source) => {
    const colleague = colleagueOf(await siteHiding(quince));
    await colleague.add(source());
    expect([colleague.holding('quince'), colleague.holding('Wrap it').length]).toEqual([[], 1]);
  });

  test('stays out under rules that redact its surroundings', async () => {
    const colleague = colleagueOf(await siteHiding(quince));
    colleague.rules.redact = redacting([/the|people/]);
    await colleague.add(log('a', later));
    expect(colleague.holding('quince')).toEqual([]);
  });

  test('stays out if its record was never committed', async () => {
    const site = await siteHiding(quince);
    rmSync(join(site.root, 'content/.threadpress'), { recursive: true });
    await site.add(log('a', later), { reread: true });
    expect(site.holding('quince')).toEqual([]);
  });

  test('is not published from a transcript in content/, which is named', async () => {
    const site = teamSite({ 'content/a.jsonl': jsonl('', records('a', later)).text });
    expect((await site.hide('a', quince)).transcripts).toEqual([join(site.root, 'content/a.jsonl')]);
    expect(site.holding('quince')).toEqual(['content/a.jsonl']);
  });

  test('leaves a copy that a colleague stored meanwhile', async () => {
    const colleague = teamSite();
    await colleague.add(log('a', later));
    cpSync(
      join((await siteHiding(quince)).root, 'content/.threadpress'),
      join(colleague.root, 'content/.threadpress'),
      { recursive: true },
    );

    await applyRecords(await colleague.options(), ['a']);
    expect(colleague.holding('quince')).toEqual([]);
  });

  test('has the same record as any other short text of its length, so that no guess can be tested', async () => {
    const [one, other] = await Promise.all(
      ['4821', '9377'].map((pin) => siteHiding({ texts: [pin] }, [`The code is ${pin}.`])),
    );
    expect(recordsOf(one)).toEqual(recordsOf(other));
  });

  test('is found anywhere if it is too long to guess', async () => {
    const key = 'k7Qw2Lx9Vb4Nc8Rt1Ys6Hd3Jf';
    const colleague = colleagueOf(await siteHiding({ texts: [key] }, ['Go', `It is ${key}`]));
    await colleague.add(log('a', ['Go', `So ${key} was wrong`]));
    expect(colleague.holding(key)).toEqual([]);
  });

  test('takes nothing like it along, and nothing from another session, which is named', async () => {
    const site = teamSite();
    await site.add([
      log('a', [['Ann has 1111\nAnn has 2222\nShe cannot go', assistant('Yes')]]),
      log('b', ['Ring 2222'], { start: 99, prefix: 'b' }),
    ]);
    expect((await site.hide('a', { texts: ['2222', 'Ann'] })).otherSessions).toEqual(['b']);

    const hidden = '[REDACTED:hidden]';
    expect(await site.prompts('a')).toEqual([`1 ${hidden} has 1111\n${hidden} has ${hidden}\nShe cannot go`]);
    expect(await site.prompts('b')).toEqual(['1 Ring 2222']);
  });

  test('is found again from its record, and nothing is once it is gone', async () => {
    const word = fc.constantFrom('ab', 'cd', 'Ab', '12', '34', ':', '\n', ' ', ' ', '“', '日本', '~', '😀', '\\');
    const text = fc.array(word, { maxLength: 12 }).map((words) => words.join(''));
    const secret = fc.constantFrom('x1', 'x y', 'é$(', 'x\ny', '語語', 'TED');

    await fc.assert(
      fc.property(text, secret, text, text, (before, hidden, after, reply) => {
        const turn = {
          number: 1,
          prompt: { kind: 'text', text: before + hidden + after },
          blocks: [{ type: 'text', text: reply }],
        };
        const session = { ...emptySession('a', 'codex'), turns: [turn] };
        const record = describeText(session, hidden);

        expect(findHiddenText(session, record, true)).toEqual([hidden]);
        expect(findHiddenText(hideText(session, [hidden]), record, true)).toEqual([]);
      }),
    );
  });
});

describe('hidden turns', () => {
  const source = ['Price the quince', 'Wrap it', 'Pay the quince people', 'Send it'];

  test('keep their numbers and tokens, and take the title and later summaries along', async () => {
    const summary = user('We priced the quince.', { isCompactSummary: true });
    const grown = [...source, ['Go on', assistant('Yes'), summary]];
    const site = await siteHiding({ turns: (number) => number === 1 || number === 3 }, source);

    await site.add(log('a', grown), { reread: true });
    expect(site.holding('quince')).toEqual([]);
    expect(await site.load('a')).toMatchObject({
      title: 'Wrap it',
      usage: { output: 4 },
      turns: [{ hidden: true }, { number: 2 }, { hidden: true }, { number: 4 }, { number: 5 }],
    });
  });

  test.each([
    ['a resumed copy', () => log('b', [...source, 'More'])],
    [
      'Markdown',
      () =>
        temporaryFolder({
          'a.md': specStory(
            'a',
            source.map((turn) => [turn, `Done: ${turn}`]),
          ),
        }),
    ],
    [
      'Markdown that numbers them otherwise',
      () =>
        temporaryFolder({
          'a.md': specStory(
            'a',
            ['Hello', ...source].map((turn) => [turn, `Done: ${turn}`]),
          ),
        }),
    ],
  ])('stay out when a colleague adds %s', async (_, added) => {
    const colleague = colleagueOf(await siteHiding({ turns: turnsFrom(3, 3) }, source));
    await colleague.add(added());
    expect([colleague.holding('Pay the'), colleague.holding('Send it').length]).toEqual([[], 1]);
  });
});

test('an undone hide returns with the next add, and the others hold', async () => {
  const site = await siteHiding({ ...quince, turns: turnsFrom(2, 2) });
  const whole = teamSite();
  await whole.add(log('a', turns));

  await site.unhide('a', { turns: turnsFrom(2, 2) });
  await site.add(log('a', turns));
  expect(await site.prompts('a')).toEqual(['1 Bake for the [REDACTED:hidden] people today', '2 Wrap it']);

  await site.unhide('a');
  await site.add(log('a', turns));
  expect(readFileSync(site.storedPath('a'), 'utf8')).toBe(readFileSync(whole.storedPath('a'), 'utf8'));
});

test('the command changes nothing unless it finds all that it is given', async () => {
  const site = teamSite();
  const run = (...args) => runCli(['hide', 'a', ...args], { cwd: site.root });
  await site.add(log('a', turns));

  expect(await run('--text', 'quince', '--text', 'medlar')).toMatchObject({ code: 1 });
  expect(await run('--turns', '7-9')).toMatchObject({ code: 1 });
  expect(site.holding('hidden')).toEqual([]);
  expect((await run('--text', 'quince', '--turns', '2-')).stdout).toMatch(
    /Hid turn 2 and the text in a[^]*git history/,
  );
});
