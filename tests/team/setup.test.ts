import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scheduleSync, unscheduleSync } from '../../src/team/sync/schedule.ts';
import { filesHolding } from '../cli/support.ts';
import { writeFiles } from '../support/files.ts';
import { csmLine, specStory } from '../support/transcripts.ts';
import { historyOf, member, newcomer, remoteSite, sessionFilesOf } from './sync-support.ts';

afterEach(() => vi.unstubAllEnvs());

test('setup lists the projects of every agent, and shares none unless it is chosen', async () => {
  const remote = remoteSite();
  const ada = newcomer(remote, 'Ada');
  ada.log('one', ['Count the tills']);
  ada.log('two', ['Wrap the parcels']);
  writeFiles(ada.home, {
    'code/diary/.specstory/history/2026-03-01_09-00-00Z-a.md': specStory('three', [['Dear diary', 'Yes?']]),
    '.csm/history/2026-03-01.jsonl': csmLine('four', { meta: { cwd: '/srv/belfry' } }),
  });

  expect(await ada.run('sync')).toMatchObject({ code: 1, stderr: expect.stringContaining('threadpress setup') });
  const { stdout } = await ada.run('setup', '--yes', '--no-schedule');
  expect(stdout).toContain('private  shop: 2 sessions, Claude Code, in /srv/shop');
  expect(stdout).toContain('private  diary: 1 session, Claude Code, in ~/code/diary');
  expect(stdout).toContain('private  belfry: 1 session');

  await ada.sync('--now');
  expect(sessionFilesOf(remote)).toEqual([]);

  await ada.run('setup', '--project', join(ada.home, 'code/diary'), '--no-schedule');
  await ada.sync('--now');
  expect(sessionFilesOf(remote)).toEqual(['content/ada/diary/three.json']);
});

test('a new project is not shared, even under the name of a chosen one', async () => {
  const remote = remoteSite();
  const ada = newcomer(remote, 'Ada');
  ada.log('work', ['Count the tills']);
  await ada.run('setup', '--project', 'shop', '--no-schedule');

  ada.log('namesake', ['Sell my bicycle'], { cwd: '/srv/private/shop' });
  ada.log('new', ['Plan the holiday'], { cwd: '/srv/holiday' });
  ada.log('worktree', ['Paint the sign'], { cwd: '/srv/shop/.claude/worktrees/sign' });
  await ada.sync();

  expect(sessionFilesOf(remote)).toEqual(['content/ada/shop/work.json', 'content/ada/shop/worktree.json']);
});

test('private exclusions and patterns hold for sync and add, and are nowhere in the site', async () => {
  const remote = remoteSite();
  const ada = await member(remote, 'Ada');
  await ada.run('setup', '--exclude', 'globex', '--redact', '/CASE-\\d+/', '--no-schedule');
  const excluded = ada.log('bid', ['Draft the Globex bid']);
  ada.log('case', ['Close CASE-4471 today']);

  await ada.sync();
  await ada.run('add', excluded);

  expect(sessionFilesOf(remote)).toEqual(['content/ada/shop/case.json']);
  expect(historyOf(remote)).toContain('today');
  expect(historyOf(remote)).not.toMatch(/globex|CASE-/i);
  expect(['Globex', 'globex', 'CASE-'].flatMap((text) => filesHolding(ada.root, text))).toEqual([]);
});

test('damaged settings stop a sync, and are named', async () => {
  const ada = await member(remoteSite(), 'Ada');
  const folder = join(ada.home, '.config/threadpress');
  const path = join(folder, readdirSync(folder)[0]);
  writeFileSync(path, readFileSync(path, 'utf8').replace('"hold"', '"hodl"'));

  expect(await ada.run('sync')).toMatchObject({ code: 1, stderr: expect.stringContaining(`${path}: hodl`) });
});

test('with consent, cron runs sync, and --undo leaves the other jobs', async () => {
  const remote = remoteSite();
  const ada = newcomer(remote, 'Ada');
  const table = join(ada.home, 'table');
  const others = 'MAILTO=ada\n\n0 3 * * * backup\n';
  writeFileSync(table, others);
  ada.standIn('crontab', `if [ "$1" = -l ]; then cat '${table}'; else cat > '${table}'; fi`);
  ada.log('one', ['Count the tills']);

  await ada.run('setup', '--project', 'shop');
  expect(readFileSync(table, 'utf8')).toBe(others);

  await ada.run('setup', '--yes');
  await ada.run('setup', '--yes');
  const added = readFileSync(table, 'utf8').slice(others.length);
  expect(added).toMatch(/^\d+ \* \* \* \* .+\n$/);

  execFileSync('/bin/sh', ['-c', added.replace(/^(\S+ ){5}/, '')], { env: { HOME: ada.home, PATH: '/usr/bin:/bin' } });
  expect(sessionFilesOf(remote)).toEqual(['content/ada/shop/one.json']);

  await ada.run('setup', '--undo');
  expect(readFileSync(table, 'utf8')).toBe(others);
});

test.each([
  [
    'linux',
    'systemctl',
    '.config/systemd/user',
    /ExecStart=.* "--site" "\/srv\/a & 100%% \$\$HOME"\n/,
    /enable --now[^]*disable --now/,
  ],
  [
    'darwin',
    'launchctl',
    'Library/LaunchAgents',
    /<string>\/srv\/a &#38; 100% \$HOME<\/string>/,
    /bootstrap[^]*bootout/,
  ],
])('on %s, %s gets a job and loses it again', (platform, program, folder, job, calls) => {
  const { home, standIn } = newcomer(remoteSite(), 'Ada');
  standIn(program, `echo "$@" >> '${home}/calls'`);
  vi.stubEnv('HOME', home);
  vi.stubEnv('XDG_CONFIG_HOME', '');
  vi.stubEnv('PATH', join(home, 'bin'));
  const root = '/srv/a & 100% $HOME';

  scheduleSync(root, platform);
  expect(readFileSync(join(home, folder, readdirSync(join(home, folder))[0]), 'utf8')).toMatch(job);

  expect(unscheduleSync(root, platform)).toBe(true);
  expect(readdirSync(join(home, folder))).toEqual([]);
  expect(readFileSync(join(home, 'calls'), 'utf8')).toMatch(calls);
});
