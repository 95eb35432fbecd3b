import { stripColours } from '../model/colours.ts';

const dirty = /[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]/;

const escapeOrControl = new RegExp(
  [
    // A colour code is captured, to be put back.
    /(\x1b\[[0-9;:]*m)/,
    /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]/,
    // A string such as a window title or a link's target. One with no end on its line stays, as text.
    /\x1b[\]PX^_][^\x07\x1b\x9c\n]*(?:\x07|\x1b\\|\x9c)/,
    /\x1b(?:[()*+#%][ -~]|[0-~])/,
    /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** Text with `\n` line ends and nothing that a terminal would obey, bar colour codes where they are wanted. */
export function clean(text: string, keepColours: boolean): string {
  if (!dirty.test(text)) return text;

  const cleaned = text
    .replace(/\p{Surrogate}/gu, '')
    .replace(escapeOrControl, '$1')
    .replace(/\r+\n?/g, '\n');

  return keepColours ? cleaned : stripColours(cleaned);
}
