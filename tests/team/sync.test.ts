import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { commitAll, git } from '../cli/support.ts';
import { writeFiles } from '../support/files.ts';
import { historyOf, member, remoteSite, sessionFilesOf } from './sync-support.ts';

async function team(...names) {
  const remote = remoteSite();
  return [remote, ...(await Promise.all(names.map((name) => member(remote, name))))];
}

const stored = (remote, path) => git(remote, 'show', `main:content/${path}.json`);

function expectSettled(person, remote) {
  expect(person.git('status', '--porcelain')).toBe('');
  expect(person.git('rev-parse', 'HEAD')).toBe(git(remote, 'rev-parse', 'main'));
}

test('a session waits until it is idle, and can be held back or shared by id', async () => {
  const [remote, ada] = await team('Ada');
  ada.log('idle-1', ['Count the tills']);
  ada.log('fresh-1', ['Wrap the parcels'], { hoursAgo: 1 });
  ada.log('regretted-1', ['Rank my colleagues'], { hoursAgo: 1 });
  ada.log('elsewhere-1', ['Tune the bell'], { cwd: '/srv/belfry' });

  await ada.run('sync', '--hold', 'regr');
  const { stdout, stderr } = await ada.run('sync', '--dry-run');
  expect(stdout).toMatch(/^goes +idle-1 .*\nwaits +fresh-1 .*until.*\nheld +regretted-1\n$/);
  expect(stderr).toContain('1 not chosen');
  expect(ada.git('status', '--porcelain')).toBe('');

  await ada.sync();
  expect(sessionFilesOf(remote)).toEqual(['content/ada/shop/idle-1.json']);

  await ada.run('sync', '--share', 'else');
  await ada.sync('--now');
  expect(sessionFilesOf(remote)).toHaveLength(3);
  expect(historyOf(remote)).not.toMatch(/regretted|Rank my/);

  const tip = git(remote, 'rev-parse', 'main');
  await ada.sync('--now');
  expect(git(remote, 'rev-parse', 'main')).toBe(tip);
});

test("it leaves the person's own edits, staged files, added sessions and commits alone", async () => {
  const [remote, ada, ben] = await team('Ada', 'Ben');
  ben.log('bens', ['Sweep the floor']);
  await ben.sync();

  writeFiles(ada.root, { 'content/pages/draft.mdx': 'UNFINISHED' });
  ada.git('add', '--all');
  ada.git('commit', '--message', 'Start a draft');
  writeFiles(ada.root, { 'README.md': 'EDITED', 'staged.txt': 'STAGED' });
  ada.git('add', 'staged.txt');
  await ada.run('add', ada.log('unread', ['UNREAD'], { cwd: '/srv/belfry' }));
  const before = ada.git('status', '--porcelain');

  ada.log('adas', ['Count the tills']);
  await ada.sync();
  const head = ada.git('rev-parse', 'HEAD');
  await ada.sync();

  expect(sessionFilesOf(remote)).toEqual(['content/ada/shop/adas.json', 'content/ben/shop/bens.json']);
  expect(historyOf(remote)).not.toMatch(/UNFINISHED|EDITED|STAGED|UNREAD/);
  expect(ada.git('status', '--porcelain', '--untracked-files=all')).toMatch(
    /README.md\nA {2}staged.txt\n.*unread.json$/,
  );
  expect(before).toContain('A  staged.txt');
  expect(ada.git('rev-parse', 'HEAD')).toBe(head);
  expect(ada.git('diff', '--name-only', 'origin/main', 'HEAD')).toBe('content/pages/draft.mdx');
});

test('offline it keeps sessions whose logs then expire, the next command says so, and it catches up', async () => {
  const [remote, ada] = await team('Ada');
  const log = ada.log('expiring', ['Count the tills']);
  ada.log('regretted', ['Rank my colleagues']);
  ada.log('retracted', ['Read the payroll']);

  ada.goOffline();
  expect(await ada.run('sync')).toMatchObject({ code: 1, stderr: expect.stringContaining('git fetch failed') });
  expect((await ada.run('list')).stderr).toContain('`threadpress sync` has failed');
  rmSync(log);
  await ada.run('sync', '--hold', 'regretted');
  await ada.run('remove', 'retracted');

  ada.goOnline();
  await ada.sync();
  expect(sessionFilesOf(remote)).toEqual(['content/ada/shop/expiring.json']);
  expect(historyOf(remote)).not.toMatch(/regretted|Rank my|payroll/);
  expect((await ada.run('list')).stderr).toBe('');
  expectSettled(ada, remote);
});

test('a session that is held after an offline sync leaves every commit, with its records, and can be shared later', async () => {
  const [remote, ada] = await team('Ada');
  const log = ada.log('regretted', ['Rank my colleagues', 'Name the worst']);
  ada.goOffline();
  await ada.run('sync');
  rmSync(log);
  await ada.run('hide', 'regretted', '--turns', '2');
  await ada.run('edit', 'regretted', '--title', 'Ranking');
  writeFiles(ada.root, { 'README.md': 'By Ada' });
  ada.git('commit', '--message', 'Reword', 'README.md');
  expect((await ada.run('sync', '--dry-run')).stdout).toMatch(/^goes +regretted/);

  await ada.run('sync', '--hold', 'regr');
  ada.goOnline();
  ada.git('push');
  await ada.sync();
  expect(historyOf(remote)).toContain('Reword');
  expect(historyOf(remote)).not.toMatch(/regretted|Rank/);

  await ada.run('sync', '--share', 'regr');
  await ada.sync('--now');
  expect(stored(remote, 'ada/shop/regretted')).toContain('Rank my colleagues');
  expect(historyOf(remote)).toContain('Ranking');
  expect(historyOf(remote)).not.toContain('the worst');
});

test('new private rules reach what was committed offline, even with its log gone', async () => {
  const [remote, ada] = await team('Ada');
  const logs = [ada.log('bid', ['Draft the Globex bid']), ada.log('case', ['Close CASE-4471 today'])];
  ada.goOffline();
  await ada.run('sync');
  for (const log of logs) rmSync(log);
  await ada.run('setup', '--exclude', 'globex', '--redact', 'CASE-4471', '--no-schedule');
  await ada.run('sync');

  ada.goOnline();
  await ada.sync();
  expect(sessionFilesOf(remote)).toEqual(['content/ada/shop/case.json']);
  expect(historyOf(remote)).not.toMatch(/Globex|CASE-/);
});

test('a hold outlasts its log in a resumed copy, and holds in a new clone', async () => {
  const [remote, ada] = await team('Ada');
  const log = ada.log('regretted', ['Rank my colleagues']);
  await ada.run('sync', '--hold', 'regretted');
  rmSync(log);
  ada.log('resumed', ['Rank my colleagues', 'Count the tills']);

  const site = join(ada.home, 'clone');
  git(ada.home, 'clone', '--config', 'user.name=Ada', '--config', 'user.email=someone@example.com', remote, site);
  await ada.run('setup', '--site', site, '--project', 'shop', '--no-schedule');
  await ada.sync('--site', site);
  expect(stored(remote, 'ada/shop/resumed')).toContain('Count the tills');
  expect(historyOf(remote)).not.toMatch(/regretted|Rank my/);
});

test('a hide does not publish a session that the person added by hand, nor a sync their edit of a stored one', async () => {
  const [remote, ada] = await team('Ada');
  ada.log('shared', ['Count the tills']);
  await ada.sync();
  await ada.run('add', ada.log('unread', ['UNREAD', 'Name the worst'], { cwd: '/srv/belfry' }));
  commitAll(ada.root);
  await ada.run('hide', 'unread', '--turns', '2');
  await ada.sync();

  writeFiles(ada.root, { 'content/ada/shop/shared.json': stored(remote, 'ada/shop/shared').replace('Done', 'EDITED') });
  ada.log('next', ['Sweep the floor']);
  await ada.sync();
  expect(sessionFilesOf(remote)).toEqual(['content/ada/shop/next.json', 'content/ada/shop/shared.json']);
  expect(historyOf(remote)).not.toMatch(/UNREAD|EDITED/);
});

test("what was committed offline follows a colleague's new rule before it is pushed", async () => {
  const [remote, ada, ben] = await team('Ada', 'Ben');
  const log = ada.log('one', ['Refund ORDER-1234']);
  ada.goOffline();
  await ada.run('sync');
  rmSync(log);

  writeFiles(ben.root, { 'threadpress.config.mjs': 'export default { redact: { patterns: [/ORDER-\\d+/] } };' });
  ben.git('commit', '--all', '--message', 'Redact orders');
  ben.git('push');

  ada.goOnline();
  await ada.sync();
  expect(stored(remote, 'ada/shop/one')).toContain('Refund');
  expect(historyOf(remote)).not.toContain('ORDER-1234');
});

test('a push that the remote refuses, or an edit that a pull would overwrite, only delays it', async () => {
  const [remote, ada, ben] = await team('Ada', 'Ben');
  ada.log('leak', ['Read the payroll']);
  await ada.sync();
  await ben.sync();

  const hook = join(remote, 'hooks/pre-receive');
  writeFiles(remote, { 'hooks/pre-receive': '#!/bin/sh\necho Closed today; exit 1' });
  chmodSync(hook, 0o755);
  ada.log('one', ['Count the tills']);
  expect(await ada.run('sync')).toMatchObject({ code: 1, stderr: expect.stringContaining('Closed today') });
  rmSync(hook);

  writeFiles(ben.root, { 'README.md': 'By Ben' });
  ben.git('commit', '--all', '--message', 'Reword');
  ben.git('push');
  writeFiles(ada.root, { 'README.md': 'By Ada' });
  await ada.run('remove', 'leak');
  expect(await ada.run('sync')).toMatchObject({ code: 1, stderr: expect.stringContaining('README.md') });
  expect(sessionFilesOf(remote)).toEqual([]);
  expect(readFileSync(join(ada.root, 'README.md'), 'utf8')).toBe('By Ada');

  ada.git('checkout', 'README.md');
  await ada.sync();
  expect(sessionFilesOf(remote)).toEqual(['content/ada/shop/one.json']);
  expectSettled(ada, remote);
});

test('runs at the same time, in one clone and in several, all get through', async () => {
  const [remote, ada, ben] = await team('Ada', 'Ben');
  ada.log('adas', ['Count the tills']);
  ben.log('bens', ['Sweep the floor']);

  const runs = await Promise.all([ada, ada, ben].map((person) => person.run('sync')));
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(sessionFilesOf(remote)).toHaveLength(2);
});

test('a session that grew on two machines keeps the turns of both', async () => {
  const [remote, laptop, desktop] = await team('Ada', 'Ada');
  laptop.log('one', ['Count the tills']);
  await laptop.sync();
  await desktop.sync();

  desktop.log('one', ['Count the tills', 'Lock the door']);
  desktop.goOffline();
  await desktop.run('sync');
  laptop.log('one', ['Count the tills', 'Dim the lights']);
  await laptop.sync();

  desktop.goOnline();
  for (const machine of [desktop, laptop, desktop]) await machine.sync();
  expect(stored(remote, 'ada/shop/one')).toContain('Done: Lock the door');
  expect(stored(remote, 'ada/shop/one')).toContain('Done: Dim the lights');
  for (const machine of [desktop, laptop]) expectSettled(machine, remote);
});

test('history that the team purged is not pushed back', async () => {
  const [remote, ada] = await team('Ada');
  const clean = git(remote, 'rev-parse', 'main');
  const log = ada.log('leak', ['Read the payroll']);
  await ada.sync();
  rmSync(log);
  git(remote, 'update-ref', 'refs/heads/main', clean);

  ada.log('one', ['Count the tills']);
  await ada.sync();
  expect(sessionFilesOf(remote)).toEqual(['content/ada/shop/one.json']);
  expect(historyOf(remote)).not.toContain('payroll');
});

test('three clones end with the same site after random syncs, growth, retractions and kills', async () => {
  const [remote, ...people] = await team('Ada', 'Ben', 'Cy');
  const actions = ['grow', 'grow', 'grow', 'grow', 'sync', 'offline', 'kill', 'kill', 'retract'];
  const step = fc.record({
    who: fc.nat(2),
    action: fc.constantFrom(...actions),
    session: fc.nat(5),
    share: fc.nat(100),
  });
  const prompts = new Map();
  const retracted = new Set();

  people[0].log('first', ['Open the shop']);
  const started = performance.now();
  await people[0].sync();
  const wholeSync = performance.now() - started;

  const steps = await fc.sample(step, { numRuns: 45, unbiased: true });
  for (const [number, { who, action, session, share }] of steps.entries()) {
    const person = people[who];
    const id = `session-${session}`;

    if (action === 'grow') {
      prompts.set(id, [...(prompts.get(id) ?? []), `Do chore number ${number} now`]);
      person.log(id, prompts.get(id));
    } else if (action === 'retract') {
      const known = JSON.parse((await person.run('list', '--json')).stdout).filter((listed) => prompts.has(listed.id));
      const chosen = known[session % known.length]?.id;
      if (chosen && retracted.size < 2) {
        expect(await person.run('remove', chosen)).toMatchObject({ code: 0 });
        retracted.add(chosen);
      }
    } else if (action === 'kill') {
      const child = person.start('sync');
      const closed = once(child, 'close');
      await sleep((wholeSync * (30 + share)) / 130);
      child.kill('SIGKILL');
      await closed;
    } else {
      if (action === 'offline') person.goOffline();
      await person.run('sync');
      person.goOnline();
    }
  }

  for (const person of [...people, ...people, ...people]) await person.sync();
  for (const person of people) {
    expectSettled(person, remote);
    expect(readdirSync(join(person.root, '.git')).filter((name) => /rebase|MERGE|\.lock/.test(name))).toEqual([]);
  }

  expect(retracted.size).toBeGreaterThan(0);
  const listed = JSON.parse((await people[2].run('list', '--json')).stdout);
  const expected = [...prompts].filter(([id]) => !retracted.has(id)).map(([id, asked]) => [id, asked.length]);
  expect(Object.fromEntries(listed.map(({ id, counts }) => [id, counts.prompts]))).toEqual({
    first: 1,
    ...Object.fromEntries(expected),
  });
  expect(sessionFilesOf(remote).filter((path) => [...retracted].some((id) => path.includes(id)))).toEqual([]);
}, 600_000);
