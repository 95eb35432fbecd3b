import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../model/errors.ts';

const host = encodeURIComponent(hostname());
const held = new Set<string>();

/** A name for a file or folder that is of use only while this process runs. */
export const processName = `${process.pid}@${host}`;

/** Deletes what ended processes left in a folder under their names, and gives the names of those still running. */
export function sweepEnded(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^\d+@/.test(name)) : [];
  const running = names.filter(isRunning);

  for (const name of names) if (!running.includes(name)) rmSync(join(folder, name), { recursive: true, force: true });
  return running;
}

/**
 * Runs `work` while no other process holds the folder. A holder is known by its process id rather than by a timeout,
 * so that a killed build, or a lock restored with a CI cache, delays nobody.
 */
export async function withLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  if (held.has(folder)) return work();
  const ticket = join(folder, processName);

  // Whoever finds no other ticket after laying down their own is alone. Two who meet both step back.
  for (;;) {
    mkdirSync(ticket, { recursive: true });
    if (sweepEnded(folder).length === 1) break;

    rmSync(ticket, { recursive: true });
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

/** Takes the lock of a cache folder, and keeps that folder out of git. */
export function withCache<Result>(cache: string, work: () => Promise<Result>): Promise<Result> {
  if (!existsSync(cache)) {
    mkdirSync(cache, { recursive: true });
    writeFileSync(join(cache, '.gitignore'), '*\n');
  }
  return withLock(join(cache, 'lock'), work);
}

function isRunning(name: string): boolean {
  try {
    return name.endsWith(`@${host}`) && process.kill(parseInt(name), 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
