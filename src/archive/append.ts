import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';

/** Appends in one write, so that parallel runs cannot tear a line, and never onto a line that was left unfinished. */
export function appendLine(path: string, line: string, mode?: number): void {
  const file = openSync(path, 'a+', mode);

  try {
    const { size } = fstatSync(file);
    const last = Buffer.from('\n');
    if (size > 0) readSync(file, last, 0, 1, size - 1);
    writeFileSync(file, `${last.toString() === '\n' ? '' : '\n'}${line}\n`);
  } finally {
    closeSync(file);
  }
}
