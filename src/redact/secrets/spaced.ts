import { anyOf } from '../patterns.ts';
import { endsLine } from './lines.ts';
import type { Literal } from './literals.ts';
import { isShouted } from './names.ts';
import type { Assignment } from './unquoted.ts';
import { isJumbled, looksRandom } from './values.ts';

/** What comes before a name in a language where a space is all that stands between it and its value. */
const syntax = anyOf([
  /(?:ENV|setenv|setx|define) $/,
  /\b(?:config|configure|secrets|CONFIG) (?:set|SET) (?:-\S{1,20} )?["']?(?:\S{0,80}:)?$/,
  // A .netrc, on one line or several.
  /(?:\bmachine\s+\S+\s+(?:login\s+\S+\s+)?|\blogin \S+\n\s*|\bdefault\s+login\s+\S+\s+)$/,
]);

const notArgument = /^[-|&>]|^(?:flag|option|and|or|to|is|for|in)$/;

/** A value after a mere space: an option's, a Dockerfile's or SQL's, or else a word in a sentence. Prose gives `''`. */
export function spacedValue(text: string, { start, value, quote }: Literal, assignment: Assignment): string {
  const { name, before, isFirst, sign, secret } = assignment;
  const isCertain = secret.certainty === 'certain';
  const isPassword = isCertain && secret.kind === 'password';

  const isSyntax = /^--|^-[A-Z][a-z]|requirepass$/.test(name) || syntax.test(before);
  if (isSyntax && !/[a-z|]/.test(sign)) return quote || !notArgument.test(value) ? value : '';

  // In `"Enter a password " + hint` the quote closes the string that the name is in.
  const isString = /["']/.test(quote) && text[start + value.length] === quote && !/^[\s,;:.+)\]}]/.test(value);
  if (isString && isPassword && /^\s+$/.test(sign) && !/["'`]/.test(text.charAt(start - sign.length - 2))) return value;

  const word = quote ? value : value.replace(/[,;.:)]{1,4}$/, '');
  if (sign.includes('is') && secret.kind === 'password') return quote || /^(?=.*\d)[!-~]{6,}$/.test(word) ? word : '';
  if (secret.certainty === 'unlikely' || secret.certainty === 'possible') return '';
  if (looksRandom(word) || /^[a-f\d]{32}$/.test(word) || (isFirst && /^[a-f\d-]{36}$/.test(word))) return word;

  // A line of a settings file or a row of a table.
  const standsAlone = sign.includes('|') || (isFirst && endsLine(text, start + value.length));
  const isValue = (isJumbled(word) || (isShouted(name) && /^[a-z]+\d+$/i.test(word))) && !/[.([]/.test(word);
  return isCertain && standsAlone && isValue ? word : '';
}
