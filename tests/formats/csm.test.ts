import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { csm } from '../../src/formats/csm/index.ts';
import { fixture, visibleText } from './specstory-support.ts';

const expected = JSON.parse(fixture('csm', 'expected.json').text);
const files = ['2026-05-04.jsonl', '2026-05-05.jsonl'].map((name) => fixture('csm', name));

const base = { id: 'csm_1', command: '', model: 'm', input: 'Hello', output: 'Hi', timestamp: '2026-05-04T09:15:00Z' };
const fileOf = (records, path = 'a.jsonl') => ({
  path,
  text: records.map((record) => `${JSON.stringify({ ...base, ...record })}\n`).join(''),
});
const sessionOf = (record, path) => csm.read([fileOf([record], path)]).sessions[0].session;

describe('the cases', () => {
  const { sessions, problems } = csm.read(files);

  it('detects every session, and reports every broken line', () => {
    expect(files.flatMap((file) => csm.detect(file))).toEqual(Object.keys(expected.sessions));
    expect(problems.map(({ path, line }) => `${path}:${line}`)).toEqual(expected.problems);
  });

  it.each(Object.entries(expected.sessions))('reads %s', (id, wanted) => {
    const { session } = sessions.find((read) => read.session.id === id);
    const text = visibleText(session);

    expect(session).toMatchObject({ provider: wanted.provider, models: [wanted.model], startedAt: wanted.start });
    expect([session.branch, session.tags]).toEqual([wanted.branch ?? null, wanted.tags ?? {}]);
    expect(session.cwd?.split('/').at(-1)).toBe(wanted.project);
    expect(text.match(/(?<=^```)\w+/gm) ?? []).toEqual(wanted.codeLanguages);
    for (const words of wanted.visible) expect(text).toContain(words);
    for (const words of wanted.absent ?? []) expect(text).not.toContain(words);
  });

  it.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['spaces and blank lines', (text) => text.replaceAll('\n', ' \n\n')],
    ['a note above', (text) => `Kept for Dana\n\n${text}`],
  ])('reads the same with %s', (_, save) => {
    const saved = files.map(({ path, text }) => ({ path, text: save(text) }));

    expect(csm.detect(saved[0])).toHaveLength(3);
    expect(csm.read(saved).sessions).toEqual(sessions);
  });
});

describe('records', () => {
  it('lets a later line replace an earlier one, in another file too', () => {
    const { sessions } = csm.read([
      fileOf([{ output: 'One' }, { output: 'Two' }]),
      fileOf([{ output: 'Three' }], 'b.jsonl'),
    ]);
    expect(sessions).toMatchObject([
      { session: { turns: [{ blocks: [{ text: 'Three' }] }] }, paths: ['b.jsonl', 'a.jsonl'] },
    ]);
  });

  it.each([
    ['/usr/bin/claude -p hi', 'Claude Code'],
    ['A="b c" codex exec hi', 'Codex'],
    ['"C:\\Program Files\\codex.exe" hi', 'Codex'],
    ['llm "ask claude"', null],
  ])('takes the provider from the program of %s', (command, provider) => {
    expect(sessionOf({ command })).toMatchObject({ provider, command });
  });

  it('keeps the colons in a tag, and a key that objects treat specially', () => {
    const { tags } = sessionOf({ tags: ['url:https://a.example', '__proto__:x', 'draft'] });
    expect(Object.entries(tags)).toEqual([
      ['url', 'https://a.example'],
      ['__proto__', 'x'],
      ['draft', ''],
    ]);
  });

  it.each([1777886100, 1777886100000, '2026-05-04 11:15:00 +02:00', '4/5/2026 09:15 UTC'])(
    'reads the time %s',
    (timestamp) => {
      expect(sessionOf({ timestamp }, '2026-05-04.jsonl').startedAt).toBe('2026-05-04T09:15:00.000Z');
    },
  );

  it('reports an unclear time and a record with no id', () => {
    const { sessions, problems } = csm.read([fileOf([{ timestamp: '4/5/2026 09:15' }, { id: null }])]);

    expect(sessions).toMatchObject([{ session: { startedAt: null } }]);
    expect(problems.map(({ line }) => line)).toEqual([1, 2]);
  });

  it.each([
    '{"id":"1","input":"a","output":"b"}\n',
    '{"type":"user"}\n',
    `# Notes\n\n\`\`\`\n${fileOf([{}]).text}\`\`\`\n`,
  ])('leaves other files alone: %j', (text) => expect(csm.detect({ path: 'a.jsonl', text })).toBeUndefined());
});

describe('properties', () => {
  const scrap = fc.constantFrom(
    '\n',
    '\n\n',
    '    ',
    'x = 1',
    'def a():',
    '}',
    'This is a sentence.',
    '"""',
    '`',
    '- ',
    '# ',
  );
  const text = fc
    .array(fc.oneof(scrap, fc.stringMatching(/^[ -_a-~]{0,12}$/)), { size: 'medium' })
    .map((scraps) => `a ${scraps.join('')} z`);
  const unfenced = (markdown) => markdown.replace(/^```\w*\n|\n```$/gm, '');

  it('changes no line of a prompt or a reply, and only adds fences', async () => {
    await fc.assert(
      fc.property(text, text, (input, output) => {
        fc.pre(!`${input}${output}`.includes('```'));
        const [{ prompt, blocks }] = sessionOf({ input, output }).turns;

        expect([unfenced(prompt.text), unfenced(blocks[0].text)]).toEqual([input, output]);
      }),
      { numRuns: 300 },
    );
  });

  it('keeps the finished lines of a file that is cut anywhere', async () => {
    const [{ path, text }] = files;
    const whole = csm.read([{ path, text }]).sessions;

    await fc.assert(
      fc.property(fc.integer({ min: 12, max: text.length }), (cut) => {
        const file = { path, text: text.slice(0, cut) };
        const finished = file.text.split('\n').length - 1;

        expect(csm.detect(file)).toBeDefined();
        expect(csm.read([file]).sessions.slice(0, finished)).toEqual(whole.slice(0, finished));
      }),
    );
  });

  it('publishes or reports a record with any value in any field', async () => {
    const field = fc.constantFrom(...Object.keys(base), 'meta', 'tags');

    await fc.assert(
      fc.property(fc.dictionary(field, fc.jsonValue()), (record) => {
        const { sessions, problems } = csm.read([fileOf([record])]);
        expect(sessions.length + problems.length).toBeGreaterThan(0);
      }),
    );
  });
});
