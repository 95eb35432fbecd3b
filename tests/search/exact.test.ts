import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { parseQuery, termsIn } from '../../src/search/query/parse.ts';
import { awkwardParts, output, reply, session } from './sessions.ts';
import { indexOf } from './support.ts';

const filler = (name, count) =>
  Array.from({ length: count }, (_, line) => `${name} step ${line} of the run`).join('\n');

const sessions = [
  session('a1b2c3d4-0000-4000-8000-00000000aaaa', 1, [['Why the deadlock?', reply('Use sync.RWMutex.\nThen retry.')]], {
    project: 'shop "ü"',
    tags: { ticket: 'T-1', git_commit: '6302351f00d5eed0000000000000000000c0ffee' },
    note: 'The canonical write-up',
  }),
  session('logs', 9, [['Build it', output(`deadlock in worker\n${filler('logs', 9000)}\nrun with --no-cloud-sync`)]], {
    project: 'kiln',
    models: ['gpt-5'],
  }),
  session('titled', 2, [['Go on', { type: 'thinking', text: 'a deadlock, perhaps' }]], { title: 'Lantern deadlock' }),
  session('world', 3, [
    ['实现LRU缓存'],
    ['温室の温度グラフ'],
    ['데이터베이스를 고쳐'],
    ['Расписание паромов'],
    ['=> }'],
  ]),
  session('twice', 4, [
    ['Look', output('said twice'), output('said twice\nsrc/cart/total.ts:12'), reply('said twice')],
  ]),
];
const [{ id }] = sessions;

let site;
beforeAll(async () => {
  site = await indexOf(sessions, { pages: [{ path: 'pages/notes/', title: 'Notes', text: 'On the zeppelin' }] });
});

describe('searching', () => {
  test.each([
    ['sync.RWMutex', `${id}#t1-1`],
    ['mutex', `${id}#t1-1`],
    ['--no-cloud-sync', 'logs#t1-1'],
    ['"logs step 8999 of the run"', 'logs#t1-1'],
    ['cart/total.ts', 'twice#t1-2'],
    [id, `${id}#t1`],
    ['a1b2c', `${id}#t1`],
    ['lantern', 'titled#t1'],
    ['ticket:T-1', `${id}#t1`],
    ['6302351', `${id}#t1`],
    ['canonical', `${id}#t1`],
    ['LRU', 'world#t1'],
    ['缓存', 'world#t1'],
    ['存', 'world#t1'],
    ['度グラ', 'world#t2'],
    ['데이터베이스', 'world#t3'],
    ['паром', 'world#t4'],
    ['=>', 'world#t5'],
    ['zeppelin', 'pages/notes/#'],
  ])('finds %s', async (query, place) => {
    expect(await site.find(query)).toEqual([place]);
  });

  test.each(['RWMutexNope', '"deadlocks"', '-x', '"run the of"', 'sync.Mutex', '缓现'])(
    'finds nothing for %s',
    async (query) => {
      expect(await site.find(query)).toEqual([]);
    },
  );

  test('ranks titles, then conversation, then output', async () => {
    expect(await site.find('deadlock')).toEqual(['titled#t1', 'titled#t1-1', `${id}#t1`, 'logs#t1-1']);
  });

  test('finds a repeated line once, where it ranks best', async () => {
    expect(await site.find('said twice')).toEqual(['twice#t1-3']);
  });

  test.each([
    [{ project: ['shop "ü"'] }, [`${id}#t1`]],
    [{ project: ['shop "ü"', 'kiln'] }, [`${id}#t1`, 'logs#t1-1']],
    [{ project: ['kiln'], tag: ['ticket:T-1'] }, []],
    [{ tag: ['ticket:T-1'] }, [`${id}#t1`]],
    [{ model: ['GPT-5'] }, ['logs#t1-1']],
    [{ author: ['nobody'] }, []],
    [{ since: '2026-01-03' }, ['logs#t1-1']],
    [{ before: '2026-01-02' }, [`${id}#t1`]],
  ])('keeps to the filters %j', async (filters, places) => {
    expect(await site.find('deadlock', filters)).toEqual(places);
  });

  test('fetches only the text that may hold a rare word', async () => {
    const { find, fetched } = await indexOf(sessions);
    await find('RWMutexNope');
    await find('--no-cloud-sync');

    expect(fetched.filter((path) => path.includes('/text-'))).toHaveLength(1);
  });

  test('fetches little for common words that seldom meet', async () => {
    const { find, fetched } = await indexOf(sessions);

    expect(await find('"run the of"')).toEqual([]);
    expect(await find('"step deadlock"')).toEqual([]);
    expect(fetched.filter((path) => path.includes('/text-')).length).toBeLessThan(3);
  });

  test('finds every line that a plain scan finds', async () => {
    const line = fc.string({ unit: fc.constantFrom(...awkwardParts), minLength: 4, maxLength: 24 });
    const lines = [...new Set(Array.from(fc.sample(line, 3000), (text) => text.trim()))];
    const { find } = await indexOf([
      session(
        'all',
        1,
        lines.map((text) => [text]),
        { title: '' },
      ),
    ]);

    for (const [number, text] of lines.slice(0, 150).entries()) {
      const query =
        number % 2
          ? `"${text}"`
          : text
              .slice(number % 5)
              .split(' ')[0]
              .toWellFormed();
      const { terms } = parseQuery(query);
      const expected = lines.flatMap((other, at) => (termsIn(other, terms).length > 0 ? `all#t${at + 1}` : []));

      if (terms.length === 1 && expected.length > 0) expect((await find(query)).sort()).toEqual(expected.sort());
    }
  });

  test.each([/\/lines-/, /\/text-/])('fails rather than find nothing when %s is missing', async (pattern) => {
    const { find, files } = await indexOf(sessions);
    for (const path of files.keys()) if (pattern.test(path)) files.delete(path);

    await expect(find('deadlock')).rejects.toThrow('missing');
  });

  test('finds a phrase anywhere on a very long line', async () => {
    const words = Array.from({ length: 20_000 }, (_, number) => `w${number}`);
    const { find } = await indexOf([session('long', 1, [[words.join(' ')]])]);

    for (let start = 0; start < words.length; start += 45) {
      expect(await find(`"${words.slice(start, start + 50).join(' ')}"`)).toEqual(['long#t1']);
    }
  });

  test('works on a site with no text', async () => {
    expect(await (await indexOf([])).find('anything')).toEqual([]);
  });
});

describe('text as the reader sees it', () => {
  const markdown = [
    "It is **not safe**, so wait. Call `flush()`, then read the `Cart`'s total (`sum`).",
    'See [the retry guide](https://example.com/backoff) for _why_, and snake\\_case.',
    '```js\nconst url = `${host}/ping`;\n```',
    'Match `src/**/*.ts and lib/**/*.js in __init__.py`',
    'AT&amp;T doesn’t exist — see ~/code/shop/cart.ts and “the rest”.',
  ].join('\n');
  const call = {
    ...output(String.raw`{"log":"start\nconnection refused\tpanic"}`),
    kind: 'other',
    name: 'mcp__hub__get_issue',
  };
  const patch = { ...output(''), input: [{ type: 'diff', text: '+a', path: 'src/second.ts' }] };
  const helper = { type: 'subagent', name: 'Cartographer', prompt: null, blocks: [] };

  let read;
  beforeAll(async () => {
    read = await indexOf([
      session('s', 1, [['Is **this**, typed?', reply(markdown), call, patch, helper]], { command: 'codex --oneshot' }),
    ]);
  });

  test.each([
    ['"not safe, so wait"', 't1-1'],
    ['"Call flush(), then"', 't1-1'],
    ['"Call `flush()`, then"', 't1-1'],
    [`"Cart's"`, 't1-1'],
    ['(sum)', 't1-1'],
    ['"the retry guide for why, and snake_case"', 't1-1'],
    ['example.com/backoff', 't1-1'],
    ['`${host}/ping`;', 't1-1'],
    ['"src/**/*.ts and lib/**/*.js in __init__.py"', 't1-1'],
    ['**this**', 't1'],
    ['AT&T', 't1-1'],
    ['"doesn\'t exist - see"', 't1-1'],
    ['"doesn’t exist -- see"', 't1-1'],
    ['/Users/jane/code/shop/cart.ts', 't1-1'],
    ['"see /home/jane/code/shop/cart.ts and \'the rest\'"', 't1-1'],
    ['—oneshot', 't1'],
    ['"connection refused"', 't1-2'],
    ['panic', 't1-2'],
    ['get_issue', 't1-2'],
    ['second.ts', 't1-3'],
    ['cartographer', 't1-4'],
    ['--oneshot', 't1'],
  ])('finds %s', async (query, anchor) => {
    expect(await read.find(query)).toEqual([`s#${anchor}`]);
  });
});
