import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withCache } from '../../src/cache/folder.ts';
import { withLock, processName } from '../../src/cache/lock.ts';
import { startCli } from '../support/cli.ts';
import { temporaryFolder } from '../support/files.ts';
import { csmLine } from '../support/transcripts.ts';

test.skipIf(process.platform === 'win32')('a ticket whose process id was reused holds nothing', async () => {
  const folder = temporaryFolder({ [`${processName()}0/file`]: '' });
  expect(await withLock(folder, async () => readdirSync(folder))).toEqual([processName()]);
});

test('a command that has to wait says for whom, and then goes on', async () => {
  const cwd = temporaryFolder({ 'content/day.jsonl': csmLine('one') });
  let child;

  const message = await withCache(join(cwd, '.threadpress'), () => {
    child = startCli(['list'], { cwd });
    return once(child.stderr, 'data');
  });

  expect(String(message)).toContain(`Waiting for process ${process.pid}`);
  expect(await once(child, 'exit')).toEqual([0, null]);
});
