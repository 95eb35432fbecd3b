import { expect, onTestFinished, test } from 'vitest';
import { writeStored } from '../../src/formats/stored/write.ts';
import { workOf } from '../export/sessions.ts';
import { runCli } from '../support/cli.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';
import { destination } from './harness.ts';
import { startNotion } from './stand-ins/notion.ts';

test('push --all redacts every page, widens none, and goes on past a blocked session', async () => {
  const wiki = await destination('dataCenter');
  const cwd = temporaryFolder({
    'content/kiln.json': writeStored(workOf(1, { output: 'hunterword' })),
    'content/loom.json': writeStored(workOf(1, { id: 'loom' })),
  });
  const push = (rest) =>
    runCli(`push confluence --url ${wiki.settings.url} --space ENG ${rest}`.split(' '), { cwd, env: wiki.environment });

  await push('kiln --turns 1');
  await push('loom --detail conversation');
  writeFiles(cwd, {
    'threadpress.config.mjs': "export default { redact: { patterns: ['hunterword'] } };",
    'content/loom.json': writeStored(workOf(2, { id: 'loom' })),
    'content/wheel.json': writeStored(
      workOf(1, { id: 'wheel', output: 'poison', startedAt: '2026-05-01T00:00:00.000Z' }),
    ),
  });
  wiki.fault = ({ bytes }) => bytes.includes('poison') && { status: 403, body: '<html>Blocked</html>' };

  expect(await push('--all')).toMatchObject({ code: 1, stderr: expect.stringMatching(/^wheel: A firewall/m) });
  const [turns, loom] = wiki.pages();

  expect(turns.text).toMatch(/Output 1\.1 \[REDACTED/);
  expect(loom.text).toContain('Answer 2');
  expect(loom.text).not.toContain('Output');
});

test('two pushes from one site take turns', async () => {
  const notion = await startNotion();
  onTestFinished(notion.close);
  const cwd = temporaryFolder({ 'content/kiln.json': writeStored(workOf(1)) });
  const push = () => runCli(['push', 'notion', 'kiln', '--parent', notion.rootId], { cwd, env: notion.environment });

  const results = await Promise.all([push(), push()]);
  expect(results.map(({ stdout }) => stdout.split(' ')[0]).sort()).toEqual(['Created', 'Unchanged']);
  expect(notion.writes()).toHaveLength(1);
});
