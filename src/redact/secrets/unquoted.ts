import { wordSet } from '../../model/text.ts';
import { anyOf, matchAt } from '../patterns.ts';
import { isNumberedName } from './appearance.ts';
import { endsLine, margin, type Literal } from './syntax.ts';
import { isShouted, secretWord, wordsOf, type SecretName } from './names.ts';
import { isJumbled, isMessage, isPlaceholder, looksRandom, readsAsWords } from './values.ts';

export interface Assignment {
  name: string;
  /** The few characters before the name. */
  before: string;
  /** Nothing but a margin stands before the name. */
  isFirst: boolean;
  sign: string;
  secret: SecretName;
}

const variableWords = wordSet(`
  value val input data pw pwd pass key token secret password passwd passphrase hash hashed digest encrypted encoded
  plain plaintext candidate current provided stored entered generated arg result new await
`);
const owners = wordSet(`
  this self config conf cfg settings options opts args props params process env var local data module req request ctx
`);

const typeName = anyOf([
  /^[A-Z][A-Za-z]*(?:Str|String|Type|Field|Schema|Error|Bytes|Buffer|Hash|Input|Ref|Config|Options)$|^(?:String|ID)!$|^JWT$/,
  /^[&*!]'?[A-Za-z]+$|^[ui]\d+$|^(?:Ui|I)nt\d+Array$/,
]);
const secretTypeName = /^[A-Z][A-Za-z]*(?:Key|Token|Secret|Password)$/;
const constant = /^[A-Z]+(?:_[A-Z\d]+)+$/;
const expression = /^[!&*(]{0,2}[A-Za-z_$@][\w$]*(?:(?:\??\.|::|->)[\w$]+){0,20}[!?]?(?:\(|\[|<[A-Za-z]|\{$)|^[[{(/]/;
const identifierPath = /^!?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*){1,20}[!?]?$/;

/** As in `Ed25519PrivateKey` and `RSAKey2048`. A password may well be called `User123`. */
const isTypeWithNumber = (value: string, { kind }: SecretName) =>
  /\d(?:[a-z]\d?)?[A-Z][a-z]/.test(value)
    ? isNumberedName(value)
    : kind !== 'password' && /[a-zA-Z]Key\d{3,4}$/.test(value);

/** Passwords start so, and variables do not. */
const boast = /^(?:my[-_]?)?(?:super|very|top|strong)|^my[-_]?secret|^change/i;

const mayBeCode = (value: string) =>
  expression.test(value) ||
  (identifierPath.test(value) && !/\d{2}/.test(value)) ||
  constant.test(value) ||
  typeName.test(value) ||
  secretTypeName.test(value);

/** For a value that has a line to itself, and so is more often YAML than code. */
function isPlainlyCode(value: string, { kind }: SecretName): boolean {
  if (expression.test(value)) return true;
  if (constant.test(value)) return secretWord.test(value) && !/\d\d/.test(value) && !boast.test(value);
  if (secretTypeName.test(value)) return kind !== 'password' && !boast.test(value);
  if (!identifierPath.test(value)) return typeName.test(value);

  const words = wordsOf(value);
  const namesSecret = words.some((word) => variableWords.has(word)) && !/\d\d/.test(value);
  return owners.has(words[0] ?? '') || namesSecret || /\?\.|::|->/.test(value);
}

const phrase = /[\p{L}\d'!-]{1,30}(?: [\p{L}\d][\p{L}\d'!-]{0,30}){1,30}(?=[ \t]{0,80}(?:$|\n| #))/uy;

/** A pass phrase that fills the rest of its line. */
function phraseAt(text: string, { start, value: first }: Literal): string | undefined {
  const words = matchAt(phrase, text, start)?.[0];
  const isCode = isPlaceholder(first) || variableWords.has(first) || / as /.test(words ?? '');
  return words && !isCode && !isMessage(words) ? words : undefined;
}

const afterSetting = new RegExp(
  `(?<=(?:^|\\n)${margin.source}[A-Z_][A-Z\\d_]{0,60}=[^\\n]{0,300}\\n[^\\n]{0,120})`,
  'y',
);
const beforeSetting = new RegExp(`[^\\n]{0,300}\\n${margin.source}[A-Z_][A-Z\\d_]{0,60}=`, 'y');
const restOfWord = /[!-~]*/y;

/** Where a value on a line of its own gives way to the string, markup or command around that line. */
const endOfSetting =
  /\\{0,8}["'`](?:$|[,;:.)\]}*>|]{1,8}(?:$|["'{[\\]))|\\{1,8}[nr](?:$|[\\"'#]|[A-Z_]{2,60}[A-Z\d_]{0,60}=|export$)|<\/|<br|&(?:quot|apos|amp|lt|gt|#\w{1,6});|[;,&][A-Z_]{1,60}=|(?:[;,\\]|&&)$/;

/** The value on a line of an env file, where quotes, backticks and backslashes are characters like any other. */
export function envValueAt(text: string, start: number): string {
  const word = matchAt(restOfWord, text, start)?.[0] ?? '';
  return word.slice(0, endOfSetting.exec(word)?.index);
}

/** A value in an env file, a query, a connection string or an option is never code. */
function settingValue(text: string, literal: Literal, assignment: Assignment): string | undefined {
  const { name, before, isFirst, sign, secret } = assignment;
  const { start, value: bare } = literal;

  if (sign !== '=') return undefined;
  if (before.endsWith('(') && bare.startsWith(')')) return '';
  if (/[?&]$/.test(before)) return bare.replace(/[&#)>].*/, '');
  if (/\S;$/.test(before)) return bare.replace(/;.*/, '');
  if (!isShouted(name) && !/^-(?:-|D)/.test(name)) return undefined;
  if (/^[\w.]+[([](?:\)|$)/.test(bare)) return '';

  // Alone, `A=b c` is as likely a command with a variable set for it.
  const isInFile = () => matchAt(afterSetting, text, start) ?? matchAt(beforeSetting, text, start);
  const words = isFirst && secret.kind === 'password' && isInFile() ? phraseAt(text, literal) : undefined;
  return words ?? bare.replace(/[;,]$|[;,&][A-Z_]+=.*/, '');
}

/** A value elsewhere may be YAML or INI, but is more often code or prose. */
function looseValue(text: string, literal: Literal, { name, before, isFirst, sign, secret }: Assignment): string {
  const { start, value: bare } = literal;
  // A test runner's verdict, not a password.
  if (name === 'PASS' && before.endsWith('--- ')) return '';
  if (
    /\barn:\S+:$|\$\{$/.test(before) ||
    (/^(?:token|key|secret|password)\d[,)]?$/.test(bare) && /[{,(] ?$/.test(before))
  )
    return '';
  if (looksRandom(bare)) return bare;
  if (/^[A-Z]\w*[a-z]\w*[,;)]?$/.test(bare) && isTypeWithNumber(bare.replace(/\W$/, ''), secret)) return '';
  if (/(?:const|let|var|final) $/.test(before) || /^(?:this|self)\./.test(name)) return '';

  const isOwnLine = isFirst && secret.certainty === 'certain';
  const isPassword = secret.kind === 'password' && secret.certainty === 'certain';
  const words = isOwnLine && isPassword && sign.includes(':') ? phraseAt(text, literal) : undefined;
  if (words) return words;

  const value = bare.replace(/[,;&][\w-]{1,40}[=:].*|[,;.:)\]}]{1,8}$|(?<=^\*\*.{1,99})\*\*$/, '');
  const isLast = value === bare && endsLine(text, start + value.length);
  const isWholeLine = isOwnLine && isLast && !/ =/.test(sign);

  // No line of code stops in the middle of a bracket.
  if (isOwnLine && isLast && /^[^([{]*[([{][^)\]}]*[A-Za-z\d]$/.test(value) && isJumbled(value)) return value;
  if (isWholeLine ? isPlainlyCode(value, secret) : mayBeCode(value)) return '';
  if (!readsAsWords(value) || /^\d{4,}$/.test(value)) return value;
  if (isWholeLine && (boast.test(value) || /^[A-Z]/.test(value))) return value;

  // A plain word is a value only where the end of the line, or another setting, follows it.
  const following = text.slice(start + value.length, start + value.length + 2);
  const isSetting = sign === '=' && !/[(,] ?$/.test(before) && !/^[,)]/.test(following);
  const isMember =
    isPassword && sign === ': ' && /[{,] ?$/.test(before) && /^(?:,| ?\})/.test(following) && /^[a-z]{6,}$/.test(value);
  if (isMember) return secretWord.test(value) || variableWords.has(value) ? '' : value;

  const parts = wordsOf(value);
  const isVariable =
    variableWords.has(parts.at(-1) ?? '') && (parts.length === 1 || sign.includes('=') || /[a-z][A-Z]/.test(value));

  return (isLast || isSetting) && (!isVariable || (sign.includes(':') && (isShouted(name) || value === 'secret')))
    ? value
    : '';
}

/** The part of an unquoted word that is a value. Code and prose give `''`. */
export function unquotedValue(text: string, literal: Literal, assignment: Assignment): string {
  return settingValue(text, literal, assignment) ?? looseValue(text, literal, assignment);
}

/** What comes before a name in a language where a space is all that stands between it and its value. */
const spacedSyntax = anyOf([
  /(?:ENV|setenv|setx|define|\(def) $/,
  /\b(?:config|configure|secrets|CONFIG|env)[ :](?:set|SET) (?:-\S{1,20} )?["']?(?:\S{0,80}:)?$/,
  // A .netrc, on one line or several.
  /(?:\bmachine\s+\S+\s+(?:login\s+\S+\s+)?|\blogin \S+\n\s*|\bdefault\s+login\s+\S+\s+)$/,
]);

const notArgument = /^[-|&>]|^(?:flag|option|and|or|to|is|for|in)$/;

/** A value after a mere space: an option's, a Dockerfile's or SQL's. A word in a sentence gives `''`. */
export function spacedValue(text: string, { start, value, quote }: Literal, assignment: Assignment): string {
  const { name, before, sign, secret } = assignment;
  if (/^--|^-[A-Z][a-z]|requirepass$/.test(name) || spacedSyntax.test(before)) {
    return quote || !notArgument.test(value) ? value : '';
  }

  // In `"Enter a password " + hint` the quote closes the string that the name is in.
  const isString = /["']/.test(quote) && text[start + value.length] === quote && !/^[\s,;:.+)\]}]/.test(value);
  const isPassword = secret.certainty === 'certain' && secret.kind === 'password';
  return isString && isPassword && !/["'`]/.test(text.charAt(start - sign.length - 2)) ? value : '';
}
