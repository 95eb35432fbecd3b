import { endOf, matchAt } from '../patterns.ts';

export interface Literal {
  start: number;
  value: string;
  /** The quote that opens it, or `''`. */
  quote: string;
}

const opening = /(?:[bfru@$])?(?:"""|'''|["'`“‘])/y;

// A value is read a piece at a time, as the engine's stack would overflow on megabytes.
const pieces: Record<string, RegExp> = {
  '"': /(?:[^"\\\n]|\\.){1,300}/y,
  "'": /(?:[^'\\\n]|\\.|''(?=\w)){1,300}/y,
  // It ends at a space, a closing quote or a tag, also where those are escaped.
  '': /(?:(?!&(?:quot|apos|amp|lt|gt|#\w{1,6});|<\/|<br)[^\s"'`\\，。；、（）]|\\(?![\\nrt"'u\s])|["'`](?=\w)){1,300}/y,
};
const otherPiece = /[^`”’\n]{1,300}/y;

function read(text: string, position: number, mostPieces: number): Literal | undefined {
  const opened = matchAt(opening, text, position)?.[0] ?? '';
  const quote = opened.slice(-1);
  const start = position + opened.length;
  const pattern = pieces[quote] ?? otherPiece;

  let end = start;
  for (let piece, count = 0; count < mostPieces && (piece = matchAt(pattern, text, end)); count++) end = endOf(piece);

  return end > position ? { start, value: text.slice(start, end), quote } : undefined;
}

/** The string or shell word that starts at a position. One whose closing quote was cut off runs to the line's end. */
export const literalAt = (text: string, position: number) => read(text, position, Infinity);

/** Its first 300 characters, which are enough to judge it and keep a line of countless names quick. */
export const literalHeadAt = (text: string, position: number) => read(text, position, 1);
