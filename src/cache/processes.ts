import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { codeOf } from '../model/errors.ts';

const host = encodeURIComponent(hostname());

/** A name for a file or folder that is of use only while this process runs. */
export const processName = `${process.pid}@${host}@${startOf(process.pid)}`;

/** Ids are reused, so a process must also have started when the name says. */
export function isRunning(name: string): boolean {
  const [, itsHost, itsStart] = name.split('@');
  if (name === processName) return true;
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
