import { isUtf8 } from 'node:buffer';
import type { Problem } from '../../formats/format.ts';

/** Names the first line that is not UTF-8. A character cut by the file's end, or by a line of `...`, is no fault. */
export function encodingProblems(path: string, bytes: Buffer): Problem[] {
  if (isUtf8(bytes)) return [];

  for (let start = 0, line = 1; start < bytes.length; line++) {
    const end = bytes.indexOf('\n', start) + 1 || bytes.length;
    const isCutShort = end === bytes.length ? bytes.at(-1) !== 10 : bytes.toString('latin1', end, end + 3) === '...';
    const content = bytes.subarray(start, end);

    if (!isUtf8(content) && !(isCutShort && startsAsUtf8(content))) {
      return [{ path, line, message: 'not UTF-8, so some characters were misread. Save the file as UTF-8.' }];
    }
    start = end;
  }
  return [];
}

function startsAsUtf8(line: Buffer): boolean {
  const end = line.findLastIndex((byte) => byte !== 10 && byte !== 13) + 1;

  try {
    new TextDecoder('utf-8', { fatal: true }).decode(line.subarray(0, end), { stream: true });
    return true;
  } catch {
    return false;
  }
}
