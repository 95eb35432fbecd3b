import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../model/errors.ts';

// Locks and scratch folders are named after their process, so that what a killed process left can be told and deleted.

const host = encodeURIComponent(hostname());
const stopSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const held = new Set<string>();
let ownName: string | undefined;

/** A name for a file or folder that is of use only while this process runs. */
export function processName(): string {
  return (ownName ??= `${process.pid}@${host}@${startOf(process.pid)}`);
}

/** Deletes what ended processes left in a folder under their names, and gives the names of those still running. */
export function sweepEnded(folder: string, prefix = ''): string[] {
  const isProcessName = (name: string) => name.startsWith(prefix) && /^\d+@/.test(name.slice(prefix.length));
  const names = existsSync(folder) ? readdirSync(folder).filter(isProcessName) : [];
  const running = names.filter((name) => isRunning(name.slice(prefix.length)));

  for (const name of names) if (!running.includes(name)) rmSync(join(folder, name), { recursive: true, force: true });
  return running;
}

/**
 * Runs `work` while no other process holds the folder. A holder is known by its process id rather than by a timeout,
 * so that a killed build, or a lock restored with a CI cache, delays nobody.
 */
export async function withLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  if (held.has(folder)) return work();
  const ticket = join(folder, processName());
  let tellAt = Date.now() + 1000;

  // Whoever finds no other ticket after laying down their own is alone. Two who meet both step back.
  for (;;) {
    mkdirSync(ticket, { recursive: true });
    const holder = sweepEnded(folder).find((name) => name !== processName());
    if (!holder) break;

    rmSync(ticket, { recursive: true });
    if (Date.now() >= tellAt) {
      process.stderr.write(`Waiting for process ${parseInt(holder)}, which holds ${join(folder, holder)}\n`);
      tellAt = Infinity;
    }
    await sleep(20 + Math.random() * 80);
  }

  held.add(folder);
  try {
    return await work();
  } finally {
    held.delete(folder);
    rmSync(ticket, { recursive: true, force: true });
  }
}

/** Lends `work` a private folder, and deletes it afterwards or on Ctrl-C. One that a kill leaves goes with the next. */
export async function withScratchFolder<Result>(work: (folder: string) => Promise<Result> | Result): Promise<Result> {
  const prefix = `threadpress-${process.getuid?.() ?? ''}-`;
  sweepEnded(tmpdir(), prefix);
  const folder = mkdtempSync(join(tmpdir(), `${prefix}${processName()}@`));
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  const stop = (signal: NodeJS.Signals) => {
    remove();
    process.kill(process.pid, signal);
  };
  for (const signal of stopSignals) process.once(signal, stop);

  try {
    return await work(folder);
  } finally {
    for (const signal of stopSignals) process.off(signal, stop);
    remove();
  }
}

/** Ids are reused, so a process must also have started when the name says. */
function isRunning(name: string): boolean {
  const [, itsHost, itsStart] = name.split('@');
  if (name === processName()) return true;
  if (itsHost !== host || !exists(parseInt(name))) return false;

  const start = startOf(parseInt(name));
  return !start || start === itsStart;
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Empty where the system does not tell, as on Windows. */
function startOf(pid: number): string {
  if (process.platform === 'win32') return '';

  if (process.platform !== 'linux') {
    const env = { PATH: '/bin:/usr/bin', TZ: 'UTC' };
    const { stdout } = spawnSync('ps', ['-o', 'lstart=', '-p', String(pid)], { env });
    return String(stdout ?? '').replace(/\W/g, '');
  }

  try {
    // The twentieth field after the program's name, which may itself hold spaces and brackets.
    const status = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return status.slice(status.lastIndexOf(')') + 2).split(' ')[19] ?? '';
  } catch {
    return '';
  }
}
