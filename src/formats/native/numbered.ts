import type { ToolPart } from '../../model/session.ts';
import { endOfLine } from '../scanning.ts';
import { textParts } from './parts.ts';

/** Where a line's own text starts, or -1 unless it has this number. Half of all lines come here, so no pattern. */
function afterNumber(text: string, lineStart: number, number: number): number {
  let index = lineStart;
  let found = 0;

  while (text[index] === ' ') index++;
  for (let digit; (digit = text.charCodeAt(index) - 48) >= 0 && digit <= 9; index++) found = found * 10 + digit;

  if (found !== number) return -1;
  if (text[index] === '→' || text[index] === '\t') return index + 1;

  // An editor may have taken the tab off an empty line.
  return index === text.length || text[index] === '\n' ? index : -1;
}

/** Runs of numbered lines become code without the numbers, and whatever surrounds them stays plain. */
export function numberedParts(text: string, path?: string): ToolPart[] {
  const parts: ToolPart[] = [];
  const runStart = /(?:^|\n) {0,8}([1-9]\d{0,8})[→\t]/g;
  let taken = 0;

  for (let run = runStart.exec(text); run; run = runStart.exec(text)) {
    const firstLine = Number(run[1]);
    const lines: string[] = [];
    parts.push(...textParts('plain', text.slice(taken, run.index)));

    for (let start = runStart.lastIndex; start !== -1; start = afterNumber(text, taken + 1, firstLine + lines.length)) {
      taken = endOfLine(text, start);
      lines.push(text.slice(start, taken));
    }

    parts.push({ type: 'code', ...(path && { path }), text: lines.join('\n'), firstLine });
    runStart.lastIndex = taken;
  }

  return [...parts, ...textParts('plain', text.slice(taken))];
}

/**
 * A file's text as code. `numbering` matches a line's number, and captures its digits. It counts only if all the lines
 * are numbered in turn, but for a note in brackets at the end, since a file may itself open with a list.
 */
export function fileParts(text: string, path?: string, numbering?: RegExp): ToolPart[] {
  if (!text.trim()) return [];

  const code = { type: 'code', ...(path && { path }), text: text.trimEnd() } as const;
  const firstLine = Number(numbering?.exec(text)?.[1]);
  if (!numbering || !firstLine) return [code];

  const lines = code.text.split('\n');
  const end = lines.findIndex((line, index) => Number(numbering.exec(line)?.[1]) !== firstLine + index);
  const note = end === -1 ? '' : lines.splice(end).join('\n');
  if (!/^\s*(?:$|[[(<])/.test(note)) return [code];

  const unnumbered = lines.map((line) => line.replace(numbering, '')).join('\n');
  return [{ ...code, text: unnumbered, firstLine }, ...textParts('plain', note)];
}
