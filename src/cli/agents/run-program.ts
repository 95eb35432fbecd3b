import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { codeOf, messageOf, UserError } from '../../model/errors.ts';

const passedOn = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Waits for a program and gives its exit code as a shell would. Signals go to it, so that we outlive it. */
export async function exitCodeOf(child: ChildProcess): Promise<number> {
  const passOn = (signal: NodeJS.Signals) => child.kill(signal);
  for (const signal of passedOn) process.on(signal, passOn);

  try {
    await once(child, 'close');
    return child.signalCode ? 128 + constants.signals[child.signalCode] : (child.exitCode ?? 1);
  } catch (error) {
    const reason = codeOf(error) === 'ENOENT' ? 'no such program. Check its name and your PATH' : messageOf(error);
    throw new UserError(`${child.spawnfile}: ${reason}.`);
  } finally {
    for (const signal of passedOn) process.off(signal, passOn);
  }
}
