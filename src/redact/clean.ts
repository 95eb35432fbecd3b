import { colourCode, stripColours } from '../model/text.ts';
import { anyOf } from './patterns.ts';

/** Any character that `clean` drops or that a reader cannot see. Nearly all text has none, which one scan tells. */
export const unusualCharacter =
  /[\0-\x08\x0b-\x1f\x7f-\x9f\xad\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]/;

const control = /[\0-\x08\x0b-\x1f\x7f-\x9f]/;

const escapeOrControl = anyOf(
  [
    // Captured, to be put back.
    new RegExp(`(${colourCode.source}|\\r)`),
    /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]/,
    // A string such as a window title or a link's target. One with no end on its line stays, as text.
    /\x1b[\]PX^_][^\x07\x1b\x9c\n]*(?:\x07|\x1b\\|\x9c)/,
    // Only those in use: a stray escape must not take the first letter of a secret with it.
    /\x1b(?:[()*+][0-2AB]|[78=>\\cDEHM])/,
    control,
  ],
  'g',
);

/** Text with `\n` line ends and nothing that a terminal would obey, bar colour codes where they are wanted. */
export function clean(text: string, keepColours = false): string {
  const wellFormed = text.isWellFormed() ? text : text.replace(/\p{Surrogate}/gu, '');
  if (!control.test(wellFormed)) return wellFormed;

  const cleaned = wellFormed.replace(escapeOrControl, '$1').replace(/\r(?:\r?\n)?/g, '\n');
  return keepColours ? cleaned : stripColours(cleaned);
}
