import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeStored } from '../../src/formats/stored/write.ts';
import { startConfluence } from '../push/stand-ins/confluence.ts';
import { startNotion } from '../push/stand-ins/notion.ts';
import { runCli, startCli } from '../support/cli.ts';
import { readFiles, temporaryFolder } from '../support/files.ts';
import { reply, sessionOf, workOf } from './sessions.ts';

const secret = ['ghp', 'R7kq2Lm9Xw4Tz8Bv1Nc6Hd3Fj5Gs0Py2AeUi'].join('_');

const cwd = temporaryFolder({
  'threadpress.config.mjs': "export default { siteUrl: 'https://ai.example.com' };",
  'content/kiln.json': writeStored(workOf(45, { output: `key ${secret}` })),
  'content/wheel.json': writeStored(workOf(1, { id: 'wheel-1' })),
  'content/loom.json': writeStored(workOf(1, { id: 'loom-1', project: 'weaving' })),
});

const run = (line, env = {}) => runCli(line.split(' '), { cwd, env });

test.each(['md', 'html', 'json', 'confluence', 'notion'])(
  '%s holds the chosen turns, redacted, with a note',
  async (format) => {
    const { code, stdout } = await run(`export kiln --format ${format} --turns 2-3`);

    expect(code).toBe(0);
    for (const text of ['Output 3.1', 'this holds only 2-3', 'https://ai.example.com/s/kiln-1/'])
      expect(stdout).toContain(text);
    for (const text of ['Output 4.1', secret]) expect(stdout).not.toContain(text);
  },
);

test.each(['md', 'html'])("%s names changed files from the project's root", async (format) => {
  const edit = { type: 'tool', name: 'Edit', kind: 'edit', subject: 'a.ts', path: 'a.ts', output: [] };
  const turns = [['Go', { ...edit, input: [{ type: 'diff', text: '-a\n+b' }] }, reply('Done')]];
  const site = temporaryFolder({
    'content/top.json': writeStored(workOf(1, { id: 'top', cwd: '/srv/pottery', branch: 'main' })),
    'content/api.json': writeStored(sessionOf(turns, { id: 'api', cwd: '/srv/pottery/packages/api' })),
  });

  const { stdout } = await runCli(['export', 'api', '--format', format], { cwd: site });
  expect(stdout.replace(/<[^>]*>/g, '')).toMatch(/(?<!\/)packages\/api\/a\.ts/);
});

test('filters export several sessions into a folder', async () => {
  expect((await run('export --project pottery --format confluence --out pots')).code).toBe(0);
  expect([...readFiles(join(cwd, 'pots')).keys()]).toEqual(['kiln-1.xml', 'wheel-1.xml']);
});

test.each([
  ['export', 2, 'either by id'],
  ['export --all', 2, 'need a folder'],
  ['export kiln --turns 7-3', 2, 'such as 3-7'],
  ['export --project none --out x', 1, 'No session passes'],
  ['export loom --format json --out content/loom.json', 1, 'is a transcript of this site'],
  ['push notion kiln --parent 0123456789abcdef0123456789abcdef', 1, 'Set NOTION_TOKEN'],
])('`%s` fails with a reason', async (line, code, reason) => {
  expect(await run(line)).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(reason) });
});

test('a push to Notion that is killed while writing is finished by the next, and leaks nothing', async () => {
  const notion = await startNotion();
  onTestFinished(notion.close);
  const line = `push notion kiln --parent ${notion.rootId}`;

  const dry = await run(`${line} --dry-run`, notion.environment);
  expect(dry.stdout).toMatch(/^Would create .* \(\d+ blocks, \d+ KB, 3 write requests\)\n$/);

  const child = startCli(line.split(' '), { cwd, env: notion.environment });
  notion.fault = (request) => request.isWrite && child.kill('SIGKILL') && { applied: true, drop: true };
  await once(child, 'close');
  notion.fault = undefined;

  const { code, stdout, stderr } = await run(line, notion.environment);
  expect(code).toBe(0);
  expect(notion.pages()).toMatchObject([{ text: expect.stringContaining('Output 45.1') }]);
  expect(notion.pages()[0].text).not.toContain(secret);
  expect([stdout, stderr, ...readFiles(cwd).values()].join()).not.toContain(notion.token);
});

test('an edited page fails the push to Confluence, and the other sessions are still pushed', async () => {
  const confluence = await startConfluence({ kind: 'dataCenter' });
  onTestFinished(confluence.close);
  const push = (rest) =>
    run(`push confluence --url ${confluence.settings.url} --space ENG ${rest}`, confluence.environment);

  await push('wheel');
  confluence.pages()[0].edit('A note');
  const { code, stdout, stderr } = await push('wheel loom --detail conversation');

  expect(code).toBe(1);
  expect(stderr).toMatch(/^wheel-1: http.* was edited/m);
  expect(stdout).toMatch(/^Created {2}http\S+pageId=\d+ {2}Calibrate the kiln/);
});
