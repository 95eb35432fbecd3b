import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../model/errors.ts';

const held = new Set<string>();

/**
 * Runs `work` while no other process holds the folder. A holder is known by its process id rather than by a timeout,
 * so that a killed build, or a lock restored with a CI cache, delays nobody.
 */
export async function withLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  if (held.has(folder)) return work();

  const ticket = join(folder, `${process.pid}@${encodeURIComponent(hostname())}`);
  // Whoever finds no other ticket after laying down their own is alone. Two who meet both step back.
  for (;;) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(ticket, '');
    if (!readdirSync(folder).some((name) => join(folder, name) !== ticket && isLive(folder, name))) break;

    rmSync(ticket);
    await sleep(20 + Math.random() * 80);
  }

  held.add(folder);
  try {
    return await work();
  } finally {
    held.delete(folder);
    rmSync(ticket, { force: true });
  }
}

/** Takes the lock of a cache folder, and keeps that folder out of git. */
export function withCache<Result>(cache: string, work: () => Promise<Result>): Promise<Result> {
  if (!existsSync(cache)) {
    mkdirSync(cache, { recursive: true });
    writeFileSync(join(cache, '.gitignore'), '*\n');
  }
  return withLock(join(cache, 'lock'), work);
}

function isLive(folder: string, name: string): boolean {
  const [, pid, host] = /^(\d+)@(.*)$/.exec(name) ?? [];
  if (pid === undefined) return false;

  try {
    if (host === encodeURIComponent(hostname())) return process.kill(Number(pid), 0);
  } catch (error) {
    if (codeOf(error) === 'EPERM') return true;
  }

  rmSync(join(folder, name), { force: true });
  return false;
}
