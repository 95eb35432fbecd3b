import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';

/** Appends in one write, so that parallel runs cannot tear a line, and never onto a line that was left unfinished. */
export function appendLine(path: string, line: string, mode?: number): void {
  const file = openSync(path, 'a+', mode);

  try {
    // Another run may be in the middle of its write, so a line counts as unfinished only if it stays so.
    const lineEnd = endsMidLine(file) && endsMidLine(file, 200) ? '\n' : '';
    writeFileSync(file, `${lineEnd}${line}\n`);
  } finally {
    closeSync(file);
  }
}

function endsMidLine(file: number, afterMilliseconds = 0): boolean {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, afterMilliseconds);

  const { size } = fstatSync(file);
  const last = Buffer.from('\n');
  if (size > 0) readSync(file, last, 0, 1, size - 1);
  return last.toString() !== '\n';
}
