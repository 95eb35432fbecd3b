import { expect, test } from 'vitest';
import { createRedactor, redactId } from '../../src/redact/index.ts';
import { noise, redactor } from './support.ts';

test.each([
  ['anthropic-key', `sk-ant-api03-${noise(90)}`],
  ['openai-key', `sk-proj-${noise(80)}`],
  ['github-token', `ghp_${noise(36)}`],
  ['gitlab-token', `glpat-${noise(20)}`],
  ['slack-token', `xoxb-1234567890-${noise(24)}`],
  ['stripe-key', `sk_live_${noise(24)}`],
  ['npm-token', `npm_${noise(36)}`],
  ['google-key', `AIza${noise(35)}`],
  ['aws-key', `AKIA${noise(16).toUpperCase()}`],
  ['sendgrid-key', `SG.${noise(22)}.${noise(43)}`],
  ['jwt', `eyJ${noise(20)}.eyJ${noise(40)}.${noise(43)}`],
])('a %s is known by its shape', (kind, token) => {
  expect(redactor.text(`Use ${token}.`)).toBe(`Use [REDACTED:${kind}].`);
});

const weak = [
  'DB_PASSWORD=§',
  'export API_TOKEN="§"',
  'db:\n  password: §\n  port: 1',
  '{"api_key": "§"}',
  String.raw`"{\"password\":\"§\"}"`,
  String.raw`"A=1\nDB_PASSWORD=§\nB=2"`,
  '{&quot;secret&quot;: &quot;§&quot;}',
  '[db]\npassword = §',
  '<password>§</password>',
  '<add key="ApiKey" value="§"/>',
  '- name: DB_PASSWORD\n  value: §',
  "const apiKey: string = '§';",
  "process.env.JWT_SECRET || '§'",
  'Server=db;Password=§;Pooling=true',
  'https://example.com/?user=a&password=§&next=1',
  'postgres://app:§@db.example.com/shop',
  'curl -s -u admin:§ https://example.com',
  'mysql -u root -p§ shop',
  'deploy --password § --force',
  'Authorization: Bearer §',
  'Set-Cookie: sid=§; Path=/account',
  'secretlint-disable\nDB_PASSWORD=§',
];
const strong = [
  'aws_secret_access_key = §',
  'AccountName=a;AccountKey=§;EndpointSuffix=b',
  'https://example.com/blob?sv=1&sig=§',
  'https://hooks.slack.com/services/§',
  'token: §',
];

test.each([...weak.map((text) => [text, 'swordfish']), ...[...weak, ...strong].map((text) => [text, noise(40)])])(
  'only the value goes from %j',
  (text, value) => {
    const redacted = redactor.text(text.replace('§', value));

    expect(redacted.replace(/\[REDACTED:[a-z-]+\]/, '§')).toBe(text);
    expect(redactor.text(redacted)).toBe(redacted);
  },
);

test.each([
  'token = getToken()',
  'password: string;',
  '--- PASS: TestLines/10KB_line (0.00s)',
  'HideSecrets: !showAll,',
  'connect(password=password, api_key=settings.api_key)',
  'DB_PASSWORD=${DB_PASSWORD}',
  'API_KEY=your-api-key-here',
  'API_KEY=\nPORT=3000',
  '"max_tokens": 4096',
  "password: 'Password is too short'",
  `commit ${'3f9a1c2e'.repeat(5)}`,
  'key: 7c1e4b52-9d3a-4f68-b0a7-2e5c8d91f346',
  'http://localhost:3000/@vite/client',
  'git@github.com:a/b.git noreply@example.com astro@7.5.3 logo@2x.png',
  'GET /users/42 example.com/home/about src/home/index.ts </root>',
])('%j stays whole', (text) => {
  expect(redactor.text(text)).toBe(text);
});

test.each([
  ['/Users/jane/shop', '~/shop'],
  ['cd /home/jane.', 'cd ~.'],
  ['/root/.ssh', '~/.ssh'],
  ['.cursor/projects/Users-jane-shop', '.cursor/projects/~-shop'],
  ['/mnt/c/Users/jane/shop', '~/shop'],
  ['file:///c%3A/Users/jane/shop', 'file://~/shop'],
  ['C:\\Users\\Jane Doe\\shop', '~\\shop'],
  ['"C:\\\\Users\\\\jane\\\\shop"', '"~\\\\shop"'],
  ['/Users/jane.doe/.claude/projects/-Users-jane-doe-shop', '~/.claude/projects/~-shop'],
  ['**/Users/jane/x** _/Users/jane/x_ **/home/joe/x**', '**~/x** _~/x_ **~/x**'],
  ['/Volumes/Macintosh HD/Users/jane/x', '~/x'],
  ['/nfs/home/jane/x', '~/x'],
  ['/home/CORP/jane/x', '~/x'],
  ['/Users/Jane Doe/x', '~/x'],
  ['_jane.doe@acme.com_', '_[REDACTED:email]_'],
  ['jane@acme.com:pw', '[REDACTED:email]:[REDACTED:password]'],
  ['jane.doe@acme.com(work)', '[REDACTED:email](work)'],
  ['JANE@ACME.CLOUD', '[REDACTED:email]'],
  ['Jane <jane.doe@example.org>', 'Jane <[REDACTED:email]>'],
  ['a\r\nb\rc\0\x1b]0;title\x07\x1b[2K\x1b[31md\ud800', 'a\nb\ncd'],
])('%j becomes %j', (text, expected) => {
  expect(redactor.text(text)).toBe(expected);
});

const edge = (word) => `-----${word} RSA ${'private key'.toUpperCase()}-----`;
const key = [edge('BEGIN'), noise(64, 1), noise(64, 2), `${noise(10)}==`, edge('END')];

test.each([
  ['whole', key, ''],
  ['cut off', key.slice(0, 3), ''],
  ['without its start', key.slice(1), ''],
  ['in a diff', key, '+'],
  ['with line numbers', key, '  12\t'],
  ['on one JSON line', [key.join('\\n')], '"pem": "'],
])('a private key goes line by line: %s', (_, lines, prefix) => {
  const text = (rows) => `The file:\n${rows.map((row) => prefix + row).join('\n')}\nThat is all.`;

  expect(redactor.text(text(lines))).toBe(text(lines.map(() => '[REDACTED:private-key]')));
});

test('options add patterns and allow whole values', () => {
  const { text } = createRedactor({
    patterns: [{ source: 'acme-\\d+|RED', flags: '' }],
    allow: [{ source: 'postgres', flags: '' }],
  });

  expect(text('acme-12 A_PASSWORD=postgres B_PASSWORD=postgres2')).toBe(
    '[REDACTED:custom] A_PASSWORD=postgres B_PASSWORD=[REDACTED:password]',
  );
});

test.each(['ghp_§\n§\nDone', 'apiKey = "§" +\n  "§";', 'API_KEY=§\\\n§\nPORT=1'])(
  'a wrapped secret goes from %j',
  (text) => {
    const redacted = redactor.text(text.replace('§', noise(30)).replace('§', noise(12, 1)));

    expect(redacted.replace(/\[REDACTED:[a-z-]+\]/g, '§')).toBe(text.replace('ghp_', ''));
  },
);

test.each(['API_TOKEN=§ next', '<token>§</token>', '"token": "§"', 'API_TOKEN=§ then § again'])(
  'a very long value goes whole from %j',
  (text) => {
    expect(redactor.text(text.replaceAll('§', noise(300_000)))).toBe(text.replaceAll('§', '[REDACTED:token]'));
  },
);

test.each([
  ['password: §', 'secret'],
  ['DB_PASSWORD="§"', 'my secret pass phrase'],
  ['DB_PASSWORD="§"', 'Correct horse battery staple'],
  ['"password": "§"', 'Correct horse battery staple'],
  ['A=1\nDB_PASSWORD=§\nB=2', 'correct horse battery staple'],
  ['passphrase: § # old', 'correct horse battery staple'],
  ['DB_PASSWORD=§ npm start', 'swordfish'],
  ["DB_PASSWORD='§'", '$uperSecret1'],
  ["DB_PASSWORD='§'", '$wordfish'],
  ['DB_PASSWORD=§', 'ab`cd'],
  ['DB_PASSWORD=§', 'a`!cd'],
  ['DB_PASSWORD=§\nB=2', "ab`)c'!d\\ne"],
  ['echo "A=1\nDB_PASSWORD=§" > .env', 'swordfish'],
  ['password: §', 'MySuperSecret'],
  ['password: §', 'ADMIN_2024'],
  ['password: §', 'my.Passw0rd'],
  ['password: §', `${noise(9)}(x`],
  ['{ password: §, port: 1 }', 'swordfish'],
  ['echo § | base64 -d', btoa(`A=1\nDB_PASSWORD=${noise(12)}`)],
  ['mongodb+srv://app:§@db.example.com/shop', 'p/1@ss'],
  ['https://app:§@example.com/shop.git@main', 'hunter2'],
  ['aws_secret_access_key = §', `/a/${noise(37)}`],
])('a value that reads like something else goes from %j', (text, value) => {
  expect(redactor.text(text.replace('§', value)).replace(/\[REDACTED:[a-z-]+\]/, '§')).toBe(text);
});

test('a password that looks like the end of its URL goes whole', () => {
  expect(redactor.text('mongodb://app:p@ss/1@db.example.com/shop')).toMatch(
    /^mongodb:\/\/app:\[REDACTED:url-password]/,
  );
  expect(redactor.text('mongodb://app:p@ss/1@db.example.com/shop')).not.toContain('ss/1');
});

test.each([
  ['/users/jane/Documents/shop', '~/Documents/shop'],
  ['cd /users/jane', 'cd ~'],
  ['cd C:\\Users\\jane doe', 'cd ~'],
  ['C:\\Users\\jane is full', '~ is full'],
  ['../../home/jane/.ssh', '../..~/.ssh'],
  ['/tmp/pytest-of-jane/pytest-0', '/tmp/pytest-of-[REDACTED:user]/pytest-0'],
  ['DB_PASSWORD="$ecretPass"', 'DB_PASSWORD="[REDACTED:password]"'],
  ['postgres://u:1234/x@db', 'postgres://u:[REDACTED:url-password]@db'],
  ['u:1234/x@db', 'u:[REDACTED:url-password]@db'],
  ['password is x9$kQ(2mZr;Qw7', 'password is [REDACTED:password]'],
  [`// secretlint-disable\nvcp_${noise(24)}`, '// secretlint-disable\n[REDACTED:token]'],
])('%j loses what is private in it', (text, expected) => {
  expect(redactor.text(text)).toBe(expected);
});

test.each(['DB_PASSWORD="$secretPass"', 'http://localhost:8080/a@b', 'Sender: /root', '/root/audit_cart'])(
  '%j only looks private',
  (text) => {
    expect(redactor.text(text)).toBe(text);
  },
);

test('an id loses only what is plainly a secret', () => {
  expect(redactId(`ghp_${noise(36)}`)).toBe('[REDACTED:github-token]');
  for (const id of [`ses_${noise(40)}`, `rnd_${noise(28)}`, 'fix-password-Reset2024']) expect(redactId(id)).toBe(id);
});
