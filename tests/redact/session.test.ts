import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { noise, redactor, sessionOf, toolCall } from './support.ts';

test('a secret-like field or tag loses its value, and findings say where', () => {
  const fields = (value) => toolCall([{ type: 'fields', fields: [{ name: 'api_key', value }] }]);
  const nested = (value) => [{ type: 'subagent', prompt: null, blocks: [{ type: 'omitted' }, fields(value)] }];

  expect(redactor.session(sessionOf(nested('plain'), { tags: { password: 'words' } }))).toEqual({
    session: sessionOf(nested('[REDACTED:api-key]'), { tags: { password: '[REDACTED:password]' } }),
    findings: [
      { kind: 'password', anchor: null, count: 1 },
      { kind: 'api-key', anchor: 't3-1-2', count: 1 },
    ],
  });
});

test.each([
  [{ password: 'Summer-2024', host: 'db' }, 'Summer-2024', '[REDACTED:password]'],
  [{ password: ' two words\nand more' }, 'two words', '[REDACTED:password]'],
  [{ value: 'summer', key: 'DB_PASSWORD' }, 'summer', '[REDACTED:password]'],
  [{ host: 'db', password: 'summer' }, 'db', 'db'],
])('a subject loses what the fields %j lose', (input, subject, expected) => {
  const fields = Object.entries(input).map(([name, value]) => ({ name, value }));
  const call = { ...toolCall([]), subject, input: [{ type: 'fields', fields }] };
  const [redacted] = redactor.session(sessionOf([call])).session.turns[0].blocks;

  expect(redacted.subject).toBe(expected);
  expect(JSON.stringify(redacted)).not.toMatch(/summer|words/i);
});

test('a distinctive value also goes where it stands bare', () => {
  const blocks = [{ type: 'text', text: 'A_PASSWORD=hunter2 B_PASSWORD=postgres' }];
  const { session } = redactor.session(sessionOf(blocks, { title: 'Try hunter2 on postgres' }));

  expect(session.title).toBe('Try [REDACTED:password] on postgres');
});

test('colours stay in plain output only', () => {
  const text = '\x1b[31mred\x1b[0m';
  const parts = (code) => [
    toolCall([
      { type: 'plain', text },
      { type: 'code', text: code },
    ]),
  ];

  expect(redactor.session(sessionOf(parts(text))).session).toEqual(sessionOf(parts('red')));
});

test('a planted secret survives in no field, however it is split or escaped', async () => {
  const secret = noise(36);
  const places = [
    (text) => sessionOf([], { title: text, models: [text], later: { added: [text] } }),
    (text) => sessionOf([], { tags: { [text]: text } }),
    (text) => sessionOf([{ ...toolCall([{ type: 'plain', text }]), name: text }]),
    (text) => sessionOf([toolCall([{ type: 'fields', fields: [{ name: text, value: text }] }])]),
  ];

  await fc.assert(
    fc.property(
      fc.constantFrom(...places),
      fc.constantFrom('ghp_§', 'DB_PASSWORD=§', '{"api_key": "§"}', 'Bearer §', 'redis://app:§@cache'),
      fc.constantFrom('', '\x1b[1;31m', '\u200b', '\0'),
      fc.nat(60),
      fc.nat(2),
      (place, template, splitter, position, escapes) => {
        const planted = template.replace('§', secret);
        let text = `before\n${planted.slice(0, position)}${splitter}${planted.slice(position)}\nafter`;
        for (let round = 0; round < escapes; round++) text = JSON.stringify(text);

        const { session } = redactor.session(place(text));
        for (const fragment of secret.match(/.{6}/g)) expect(JSON.stringify(session)).not.toContain(fragment);
        expect(redactor.session(session)).toEqual({ session, findings: [] });
      },
    ),
    { numRuns: 500 },
  );
});

const reply = (text) => ({ type: 'text', text });
const textsOf = (session) => redactor.session(session).session.turns[0].blocks.map(({ text }) => text);

test('a value that answers a command goes from the whole session', () => {
  const input = [{ type: 'command', text: 'cat /run/secrets/db_password' }];
  const call = { ...toolCall([{ type: 'code', text: 'tulip7291\n' }]), input };

  expect(JSON.stringify(redactor.session(sessionOf([reply('I tried tulip7291.'), call])))).not.toContain('tulip');
});

test('a value that answers a question, or a command that the person ran, goes', () => {
  const output = { type: 'notice', kind: 'command-output', text: 'swordfish' };
  const turns = [
    { number: 1, prompt: null, blocks: [reply('What is the database password?')] },
    { number: 2, prompt: { kind: 'text', text: 'tulip7291' }, blocks: [] },
    { number: 3, prompt: { kind: 'shell', text: 'printenv DB_PASSWORD' }, blocks: [output] },
  ];

  expect(JSON.stringify(redactor.session(sessionOf([], { turns })))).not.toMatch(/tulip|swordfish/);
});

test.each(['yes', 'continue', 'Thanks!', 'argon2id'])('the answer %j to a question about passwords stays', (text) => {
  const turns = [
    { number: 1, prompt: null, blocks: [reply('Shall I show the password field?')] },
    { number: 2, prompt: { kind: 'text', text }, blocks: [] },
  ];

  expect(redactor.session(sessionOf([], { turns })).findings).toEqual([]);
});

test('a login name goes where it is an account, and stays as a word, in links and as the author', () => {
  const kept = 'Please mark it done at https://github.com/mark/shop';
  const session = sessionOf([reply('USER=mark /users/mark'), reply(kept)], { cwd: '/home/mark/shop', author: 'mark' });

  expect(textsOf(session)).toEqual(['USER=[REDACTED:user] ~', kept]);
  expect(redactor.session(session).session.author).toBe('mark');
});

test("an agent's address stays, also where the session ran in root's home", () => {
  const session = sessionOf([reply('/root/audit_cart read /root/my_shop/src')], { cwd: '/root/my_shop' });

  expect(textsOf(session)).toEqual(['/root/audit_cart read ~/my_shop/src']);
  expect(redactor.session(session).session.cwd).toBe('~/my_shop');
});
