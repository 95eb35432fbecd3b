import { matchAt } from '../patterns.ts';

export interface Literal {
  start: number;
  value: string;
  quoted: boolean;
}

const quotedValue =
  /((?:[bfru@]|\$)?(?:"""|'''|["'`“‘]))(?:(?<=")((?:[^"\\\n]|\\.){0,300})|(?<=')((?:[^'\\\n]|\\.|''(?=\w)){0,300})|([^`”’\n]{0,300}))/y;

/** It ends at a space, a quote or a tag, also where those are escaped. */
const bareValue =
  /(?:(?!&(?:quot|apos|amp|lt|gt|#\w+);|<\/|<br)[^\s"'`\\，。；、（）]|\\(?![\\nrt"'u\s])|["'](?=\w)){1,300}/y;

/** A look at a value's head is enough to judge it, and keeps a line of countless names quick. */
const heads = { quoted: quotedValue, bare: bareValue };
const unbounded = ({ source }: RegExp) => new RegExp(source.replaceAll(',300}', ',200000}'), 'y');
const wholes = { quoted: unbounded(quotedValue), bare: unbounded(bareValue) };

function read(text: string, position: number, patterns: typeof heads): Literal | undefined {
  const quoted = matchAt(patterns.quoted, text, position);
  const opening = quoted?.[1];
  if (opening) return { start: position + opening.length, value: quoted[0].slice(opening.length), quoted: true };

  const bare = matchAt(patterns.bare, text, position);
  return bare ? { start: position, value: bare[0], quoted: false } : undefined;
}

/** The string or shell word that starts at a position. One whose closing quote was cut off runs to the line's end. */
export const literalAt = (text: string, position: number) => read(text, position, wholes);

/** Its first 300 characters. */
export const literalHeadAt = (text: string, position: number) => read(text, position, heads);
