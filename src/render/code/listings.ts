import { languageOf } from '../highlight/languages.ts';
import { readDiff } from './diff.ts';
import type { Listing } from './frame.ts';
import { hitRanges, readColours } from './terminal.ts';

const withoutLastBreak = (text: string) => (text.endsWith('\n') ? text.slice(0, -1) : text);

export function diffListing(diff: string, path?: string): Listing {
  const text = withoutLastBreak(diff);
  const { rows, words, numbers } = readDiff(text);
  const numberOf = numbers && ((line: number) => numbers[line] ?? '');

  return { kind: 'diff', text, language: languageOf(path), layers: [rows, words], numberOf };
}

export function sourceListing(text: string, language: string | undefined, firstLine?: number): Listing {
  const numberOf = firstLine === undefined ? undefined : (line: number) => String(firstLine + line);
  return { kind: 'source', text, language, numberOf };
}

export function outputListing(output: string, { hits = false } = {}): Listing {
  const { text, ranges } = readColours(output);
  return { kind: 'output', text, layers: [hits && ranges.length === 0 ? hitRanges(text) : ranges] };
}

export function commandListing(text: string): Listing {
  return { kind: 'command', text, language: 'shellscript' };
}

/** A fenced block of Markdown, under its label. */
export function fenceListing(text: string, label: string): Listing {
  const [name, path] = label.split(/\s+/, 2);
  const language = languageOf(name);
  const listing = language === 'diff' ? diffListing(text, path) : sourceListing(text, language);

  return { ...listing, caption: label, inProse: true };
}
