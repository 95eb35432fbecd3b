import { describe, expect, test } from 'vitest';
import { titleOf } from '../../src/archive/titles.ts';
import { excerptOf } from '../../src/export/excerpt.ts';
import { targets } from '../../src/export/targets.ts';
import { link, reply, sessionOf, shell, workOf } from './sessions.ts';

const titled = (session) => ({ ...session, title: titleOf({ ...session, title: '' }) });
const notice = (text) => ({ type: 'notice', kind: 'context', text });

const identifying = sessionOf(
  [
    [
      'In glazeworks, ask Ingrid to look at feat/cone-six. See https://ai.example.com/s/7c1e55aa-0b/',
      shell(
        'cd /srv/harbourco/glazeworks && git push',
        '\x1b[32mglazeworks\x1b[0m git@github.com:kilnmakers/glazeworks.git',
      ),
      shell(
        'ls /srv/harbourco/other',
        'Author: Ingrid Solvang\n~/.claude/projects/-srv-harbourco-glazeworks/7c1e55aa-0b.jsonl',
      ),
      {
        ...shell('', ''),
        kind: 'edit',
        subject: '/srv/harbourco/glazeworks/src/kiln.go',
        path: '/srv/harbourco/glazeworks/src/kiln.go',
      },
      { type: 'image', mediaType: 'image/png', data: btoa('a screenshot') },
      reply(
        '`GlazeWorksClient` is [here](/srv/harbourco/glazeworks/src/a.go), on feat%2Fcone-six, for ingrid_solvang.',
      ),
    ],
  ],
  {
    id: '7c1e55aa-0b',
    title: 'Fix GlazeWorks',
    project: 'glazeworks',
    author: 'Ingrid Solvang',
    branch: 'feat/cone-six',
    cwd: '/srv/harbourco/glazeworks',
    repositoryUrl: 'https://github.com/kilnmakers/glazeworks',
    pullRequestUrls: ['https://github.com/kilnmakers/glazeworks/pull/4'],
    note: 'Ask Torvald',
    tags: { reviewer: 'Torvald' },
  },
);

describe.each(Object.keys(targets))('%s', (format) => {
  const exported = (session, selection) =>
    targets[format].write(excerptOf(session, link, selection), { edition: 'cloud' });

  test('chosen turns carry no word of the others', async () => {
    const turns = [
      ['Why is plantedword slow?', reply('Because')],
      ['Fire it', reply('Fired')],
      ['Again', reply('plantedword')],
    ];
    const fields = {
      command: 'ask plantedword',
      stdin: 'plantedword',
      note: 'plantedword',
      pullRequestUrls: ['https://example.com/plantedword/pull/1'],
    };

    for (const session of [titled(sessionOf(turns, fields)), sessionOf(turns, { title: 'About plantedword' })]) {
      const text = await exported(session, { turns: [[2, 2]] });
      expect(text).toContain('Fire it');
      expect(text).not.toContain('plantedword');
    }
  });

  test('the conversation carries no word of a notice, a call or a subagent, even in its title', async () => {
    const subagent = { type: 'subagent', prompt: 'Find plantedword', blocks: [reply('plantedword')] };
    const blocks = [subagent, notice('plantedword'), shell('plantedword', 'plantedword'), reply('Fired')];
    const session = titled(
      sessionOf([], { turns: [{ number: 1, prompt: null, notice: notice('plantedword'), blocks }] }),
    );

    expect(await exported(session)).toContain('plantedword');
    expect(await exported(session, { detail: 'conversation' })).not.toContain('plantedword');
  });

  test('an anonymous export does not say who or where', async () => {
    const names = /glaze.?works|ingrid|solvang|cone.six|harbourco|kilnmakers|7c1e55aa|ai\.example|torvald|YSBzY3Jl/i;
    const text = await exported(identifying, { anonymous: true, maxOutput: 70 });

    expect(text).not.toMatch(names);
    expect(text).toContain('src/kiln.go');
  });

  test('the export counts the removed values that it holds', async () => {
    const text = await exported(workOf(5, { output: '[REDACTED:token]' }), { turns: [[2, 4]] });
    expect(text).toMatch(format === 'json' ? /"redactions": 3/ : /3 places/);
  });
});

test.each([
  [{ project: 'shop' }, 'a workshop, myShop, shop_api', 'a workshop, my[REDACTED:project], [REDACTED:project]_api'],
  [{ project: 'ghq' }, 'GHQState', '[REDACTED:project]State'],
  [{ project: 'key' }, '[REDACTED:api-key]', '[REDACTED:api-key]'],
  [{ branch: 'main' }, 'func main()', 'func main()'],
  [{ cwd: 'C:\\work\\kiln' }, 'type C:\\work\\kiln\\a.txt in c:/work/kiln', 'type a.txt in .'],
])('with %j, an anonymous export turns %j into %j', (fields, text, expected) => {
  const { session } = excerptOf(sessionOf([[text]], fields), link, { anonymous: true });
  expect(session.turns[0].prompt.text).toBe(expected);
});

test("a session with no working folder loses the folder that its calls' paths share", () => {
  const read = (path) => ({ ...shell('', ''), kind: 'read', subject: path, path });
  const whole = sessionOf([['Go', read('~/harbourco/glaze/a.go'), read('~/harbourco/glaze/src/b.go')]], {
    project: null,
  });

  expect(excerptOf(whole, link, { anonymous: true }).session.turns[0].blocks).toMatchObject([
    { path: 'a.go' },
    { path: 'src/b.go' },
  ]);
});
