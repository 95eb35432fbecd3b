import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRunning, processName } from './processes.ts';

const held = new Set<string>();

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
  let tellAt = Date.now() + 1000;

  // Whoever finds no other ticket after laying down their own is alone. Two who meet both step back.
  for (;;) {
    mkdirSync(ticket, { recursive: true });
    const holder = sweepEnded(folder).find((name) => name !== processName);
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
