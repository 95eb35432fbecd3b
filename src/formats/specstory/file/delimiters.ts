import { readHeader, type Header } from './headers.ts';
import { endOfLine, matchesAt } from '../../scanning.ts';

interface Range {
  start: number;
  end: number;
}

export type HeaderLine = Range & { type: 'header'; header: Header };
export type Opener = Range & {
  type: 'opener';
  name: string;
  /** Only an opener that follows a blank line can start a call. */
  standsApart: boolean;
  /** The index of the delimiter that ends the call. */
  closer?: number;
};
type Closer = Range & { type: 'closer' };

/** Something that looks like structure, though it may turn out to be quoted. */
export type Delimiter = HeaderLine | Opener | Closer;

function followsBlankLine(text: string, lineStart: number): boolean {
  let index = lineStart - 2;
  while (text[index] === ' ' || text[index] === '\t') index--;
  return index < 0 || text[index] === '\n';
}

const blankLineOrEnd = /[ \t]*(?:$|\n[ \t]*(?:$|\n))/y;
const structure = /\s*(?:$|_\*\*|---[ \t]*(?:\n|$)|<tool-use )/y;
const strayResult = /[ \t]*\n```/y;

/** Fences are ignored: real files leave too many of them open. */
export function findDelimiters(text: string): Delimiter[] {
  const delimiters: Delimiter[] = [];

  // The start of a line is checked after the first characters, which lets the search skip ahead.
  const pattern = /(_\*\*(?<![^\n]...)[^\n]*|<tool-use (?<![^\n].{10})[^>\n]{0,500}>)|<\/tool-use>/g;

  // The text opens with a header. If no blank line follows that one, someone has taken them out.
  const isTight = !matchesAt(blankLineOrEnd, text, endOfLine(text, 0));

  for (const { 0: whole, 1: line, index } of text.matchAll(pattern)) {
    const end = index + whole.length;
    const start = end - (line ?? whole).length;

    if (line === undefined) {
      delimiters.push({ type: 'closer', start, end });
    } else if (line.startsWith('<')) {
      const name = /data-tool-name="([^"]*)"/.exec(line)?.[1] || 'tool';
      delimiters.push({ type: 'opener', start, end, name, standsApart: followsBlankLine(text, start) });
    } else if (followsBlankLine(text, start) && (isTight || matchesAt(blankLineOrEnd, text, end))) {
      const header = readHeader(line);
      if (header) delimiters.push({ type: 'header', start, end, header });
    }
  }

  pairTags(text, delimiters);
  return delimiters;
}

/** Whether a closer stands where a real one would. One that prose follows does, unless a spare closer comes next. */
function mayEndCall(text: string, { end }: Closer, nextTag: Delimiter | undefined): boolean {
  const isLast = nextTag?.type !== 'closer';
  if (matchesAt(blankLineOrEnd, text, end)) return isLast || matchesAt(structure, text, end);
  return isLast && matchesAt(strayResult, text, end);
}

/** A quoted transcript is older than the call that prints it; a later message of the same model is real. */
function isLater(header: Header | undefined, caller: Header | undefined): boolean {
  return Boolean(header?.time && caller?.time && header.model === caller.model && header.time.iso > caller.time.iso);
}

/**
 * Output may quote whole calls, so an opener takes the first closer that balances it. Where the quote stops inside a
 * call, none does, and it takes the first that may end one.
 */
function pairTags(text: string, delimiters: Delimiter[]): void {
  const tags: { tag: Opener | Closer; index: number; header: Header | undefined }[] = [];
  let header: Header | undefined;

  for (const [index, delimiter] of delimiters.entries()) {
    if (delimiter.type === 'header') header = delimiter.header;
    else tags.push({ tag: delimiter, index, header });
  }

  const unbalanced: { opener: Opener; depth: number; caller: Header | undefined }[] = [];
  let unclosed: Opener[] = [];
  let depth = 0;

  for (const [position, { tag, index, header }] of tags.entries()) {
    if (tag.type === 'opener') {
      unbalanced.push({ opener: tag, depth: depth++, caller: header });
      unclosed.push(tag);
      continue;
    }

    depth--;
    if (!mayEndCall(text, tag, tags[position + 1]?.tag)) continue;

    for (const opener of unclosed) opener.closer = index;
    unclosed = [];

    for (let last = unbalanced.at(-1); last && last.depth >= depth; last = unbalanced.at(-1)) {
      if (!isLater(header, last.caller)) last.opener.closer = index;
      unbalanced.pop();
    }
  }
}
