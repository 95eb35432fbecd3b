import { colourCode } from '../model/text.ts';
import { anyOf, endOf, matchAt, matches } from './patterns.ts';
import type { Finder, Detection } from './detections.ts';

const invisibleCharacters = String.raw`\0-\x08\x0e-\x1a\xad\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff`;
const invisible = new RegExp(`${colourCode.source}|[${invisibleCharacters}]`, 'g');
const mayBeInvisible = new RegExp(`[\\x1b${invisibleCharacters}]`);

const writtenColour = /(?:\\(?:u001[bB]|x1[bB]|033|e)|\^\[)\[[0-9;]*m/;
const escape = anyOf(
  [
    writtenColour,
    /\\(?:[nrt"'/\\]|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2})/,
    /%[02-7][0-9a-fA-F]/,
    /&(?:quot|apos|amp|lt|gt|#\d{1,5}|#[xX][0-9a-fA-F]{1,4});/,
  ],
  'g',
);

const namedEscapes = new Map(
  Object.entries({
    '\\n': '\n',
    '\\r': '\n',
    '\\t': '\t',
    '&quot;': '"',
    '&apos;': "'",
    '&amp;': '&',
    '&lt;': '<',
    '&gt;': '>',
  }),
);

const deepestEncoding = 4;

function unescaped(written: string): string {
  const short = namedEscapes.get(written) ?? (written.length === 2 ? written.charAt(1) : undefined);
  if (short) return short;
  if (written.endsWith('m')) return '';

  const digits = written.replace(/^(\\.|%|&#x?)/i, '');
  return String.fromCharCode(parseInt(digits, /^&#\d/.test(written) ? 10 : 16));
}

/** Searches the text as it reads with each match of the pattern decoded, and gives positions in the text as it is. */
function findDecoded(text: string, pattern: RegExp, decode: (written: string) => string, find: Finder): Detection[] {
  const decoded = text.replace(pattern, decode);
  const detections = find(decoded);
  if (detections.length === 0 || decoded.length === text.length) return detections;

  const starts = new Uint32Array(decoded.length);
  const ends = new Uint32Array(decoded.length);
  let from = 0;
  let to = 0;

  const take = (end: number) => {
    starts[to] = from;
    ends[to++] = from = end;
  };

  for (const match of matches(pattern, text)) {
    while (from < match.index) take(from + 1);
    if (decode(match[0])) take(endOf(match));
    else from = endOf(match);
  }
  while (from < text.length) take(from + 1);

  return detections.map((detection) => ({
    ...detection,
    start: starts[detection.start] ?? 0,
    end: ends[detection.end - 1] ?? text.length,
  }));
}

export const visible = (text: string) => text.replace(invisible, '');

export const hasInvisible = (text: string) => mayBeInvisible.test(text);

/** Makes a finder blind to colour codes and zero-width characters. */
export function ignoringInvisible(find: Finder): Finder {
  return (text) => (hasInvisible(text) ? findDecoded(text, invisible, () => '', find) : find(text));
}

/** Makes a finder also search each line that holds JSON, URL or HTML escapes as it reads without them. */
export function throughEscapes(find: Finder, depth = deepestEncoding): Finder {
  if (depth === 0) return find;
  const findDeeper = ignoringInvisible(throughEscapes(find, depth - 1));

  return (text) => {
    const detections = find(text);

    for (let match, end = 0; (match = matchAt(escape, text, end));) {
      const start = text.lastIndexOf('\n', match.index) + 1;
      const lineEnd = text.indexOf('\n', match.index);
      end = lineEnd === -1 ? text.length : lineEnd;

      for (const detection of findDecoded(text.slice(start, end), escape, unescaped, findDeeper)) {
        detections.push({ ...detection, start: start + detection.start, end: start + detection.end });
      }
    }

    return detections;
  };
}
