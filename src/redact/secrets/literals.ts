import { matchAt } from '../patterns.ts';

export interface Literal {
  start: number;
  value: string;
  quoted: boolean;
}

const quotedValue =
  /((?:[bfru@]|\$)?(?:"""|'''|["'`“‘]))(?:(?<=")((?:[^"\\\n]|\\.){0,8000})|(?<=')((?:[^'\\\n]|\\.|''(?=\w)){0,8000})|([^`”’\n]{0,8000}))/y;

/** It ends at a space, a quote or a tag, also where those are escaped. */
const bareValue = /(?:(?!&(?:quot|apos|amp|lt|gt|#\w+);|<\/|<br)[^\s"'`\\，。；、（）]|\\(?![\\nrt"'u\s])|["'](?=\w)){1,8000}/y;

/** The string or shell word that starts at a position. One whose closing quote was cut off runs to the line's end. */
export function literalAt(text: string, position: number): Literal | undefined {
  const quoted = matchAt(quotedValue, text, position);
  const opening = quoted?.[1];
  if (opening) return { start: position + opening.length, value: quoted[0].slice(opening.length), quoted: true };

  const bare = matchAt(bareValue, text, position);
  return bare ? { start: position, value: bare[0], quoted: false } : undefined;
}
