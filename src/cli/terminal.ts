import { isAbsolute, relative } from 'node:path';
import picocolors from 'picocolors';
import type { Problem } from '../formats/format.ts';
import { stripColours } from '../model/text.ts';

// All that could move the cursor, retitle the window or reorder a line, except the tab and the line feed.
const controls = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

/** Text from a transcript, fit for a terminal. */
export function safeText(text: string): string {
  return stripColours(text).replace(controls, '');
}

export function safeLine(text: string): string {
  return safeText(text).replace(/[\t\n]+/g, ' ');
}

/** JSON that parses to the same value, with the controls that `JSON.stringify` leaves raw spelled as escapes. */
export function safeJson(json: string): string {
  return json.replace(controls, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function coloursFor(stream: NodeJS.WriteStream) {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY && TERM !== 'dumb';
  return picocolors.createColors(Boolean(wanted) && !NO_COLOR);
}

/** A result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${safeText(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${safeJson(JSON.stringify(value, null, process.stdout.isTTY ? 2 : 0))}\n`);
}

/** Anything that is not a result, on standard error. */
export function tell(text: string): void {
  process.stderr.write(`${safeText(text)}\n`);
}

export function printProblems(problems: Problem[]): void {
  for (const { path, line, message } of problems) {
    tell(safeLine(`${shortPath(path)}${line === undefined ? '' : `:${line}`}: ${message}`));
  }
}

export function printSkipped(files: Problem[]): void {
  printProblems(files.map((file) => ({ ...file, message: `skipped: ${file.message}` })));
}

// A build changes the working folder while Astro runs.
const workingFolder = process.cwd();

/** Relative to the working folder, if it lies inside. */
export function shortPath(path: string): string {
  const inside = relative(workingFolder, path);
  return inside.startsWith('..') || isAbsolute(inside) ? path : inside || '.';
}
