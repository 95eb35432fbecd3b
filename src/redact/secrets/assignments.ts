import { wordSet } from '../../model/word-set.ts';
import { anyOf, endOf, matchAt, sequence } from '../patterns.ts';
import { spanAt, type Span } from '../spans.ts';
import { literalAt, literalHeadAt, type Literal } from './literals.ts';
import { isShouted, secretName, secretWord, wordsOf, type SecretName } from './names.ts';
import { isPlaceholder, isSecretValue, looksRandom, readsAsWords } from './values.ts';

/** What may stand between a name and its value. The group says how the value is to be read. */
const link = anyOf(
  [
    // A name and a value as two fields, in XML, JSON or Kubernetes' YAML.
    /["']?,?\s{1,40}(?:[-+]|\d{1,6}[\t→])?\s{0,40}["']?[vV]alue["']? ?(?<field>[=:]) ?/,
    /["'],["'][vV]alue["']:(?=")/,
    /(?<block>: {1,4}[|>][-+]?\n[-+]?[ \t]+)/,
    // A declaration with a type, a comparison, a fallback or a setter: only a quoted value counts.
    /(?:: ?| )&?[\w.<>[\]|?]{2,30} = (?=["'`])|["')\]]{0,2} (?:[!=]==?|\|\||\?\?|or) (?=["'])/,
    /(?<=(?:[sS]et|[wW]ith)\w{3,40})\((?=["'])/,
    /(?<=\(["'][\w.-]{1,100})["'], ?(?<argument>)(?=["'])/,
    /(?<=\$\{\w{1,100}):[-=](?<fallback>)/,
    /(?:["'`]\]?|\*\*)?(?<sign>[ \t]{0,40}(?:=>|[:?]?=(?![=~])|:(?!:)|：)(?:\*\*(?= ))?[ \t]{0,40})/,
    /(?<element>>)(?=[^<\n]{1,2000}<\/)/,
    /`?(?<gap> is:? | \| |[ \t]{1,8})/,
  ],
  'y',
);

const nameEnd = sequence([secretWord, /[\w.-]{0,60}/], 'gi');
const nameStart = /(?<=([\w.-]{0,100}))/y;

const variableWords = wordSet(
  'value val input data pw pwd pass key token secret password hash hashed arg result new await',
);
const typeName = /^[A-Z][A-Za-z]*(?:Str|String|Type|Key|Token|Secret|Field|Schema|Password|Error)$|^[&*!][A-Za-z]+$/;
const expression = /^[!&*(]{0,2}[A-Za-z_$@][\w$]*(?:(?:\??\.|::|->)[\w$]+){0,20}[!?]?(?:\(|\[|<[A-Za-z]|\{$)|^[[{(/]/;
const identifierPath = /^!?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*){1,20}[!?]?$/;
const lineEnd = /["'`]?[ \t]{0,80}(?:$|\n|#|\\[nr])/y;

interface Assignment {
  name: string;
  /** The few characters before the name. */
  before: string;
  sign: string;
  secret: SecretName;
}

/** An unquoted value in an env file, a query, a connection string or an option is never code. */
function settingValue(bare: string, { name, before, sign }: Assignment): string | undefined {
  if (sign !== '=') return undefined;
  if (/[?&]$/.test(before)) return bare.replace(/[&#)>].*/, '');
  if (/\S;$/.test(before)) return bare.replace(/;.*/, '');
  if (!isShouted(name) && !name.startsWith('-')) return undefined;

  return /^[\w.]+[([](?:\)|$)/.test(bare) ? '' : bare.replace(/[;,]$|[;,&][A-Z_]+=.*/, '');
}

/** An unquoted value elsewhere may be YAML or INI, but is more often code or prose. Those give `''`. */
function looseValue(text: string, { start, value: bare }: Literal, { name, before, sign }: Assignment): string {
  // A test runner's verdict, not a password.
  if (name === 'PASS' && before.endsWith('--- ')) return '';
  if (looksRandom(bare)) return bare;

  const value = bare.replace(/[,;&][\w-]{1,40}[=:].*|[,;.:)\]}]{1,8}$|(?<=^\*\*.{1,99})\*\*$/, '');
  if (expression.test(value) || (identifierPath.test(value) && !/\d{2}/.test(value))) return '';
  if (/(?:const|let|var|final) $/.test(before) || /^(?:this|self)\./.test(name)) return '';
  if (/^[A-Z]+(?:_[A-Z\d]+)+$/.test(value) || typeName.test(value) || /^[ui]\d+$/.test(value)) return '';
  if (!readsAsWords(value) || /^\d{4,}$/.test(value)) return value;

  // A plain word is a value only where nothing but the end of the line, or another setting, follows it.
  const endsLine = value === bare && matchAt(lineEnd, text, start + value.length);
  const isSetting = sign === '=' && !/[(,] ?$/.test(before) && !/^[,)]/.test(bare.slice(value.length));
  const words = wordsOf(value);
  const isVariable =
    variableWords.has(words.at(-1) ?? '') && (words.length === 1 || sign.includes('=') || /[a-z][A-Z]/.test(value));

  return (endsLine || isSetting) && (!isVariable || (sign.includes(':') && (isShouted(name) || value === 'secret')))
    ? value
    : '';
}

/** A value after a mere space: an option's, a Dockerfile's or SQL's, or else a word in a sentence. */
function spacedValue({ value, quoted }: Literal, { name, before, sign, secret }: Assignment): string {
  const isSyntax = name.startsWith('--') || /(?:ENV|setenv|setx|define|login \S+) $/.test(before);
  if (isSyntax && !sign.trim())
    return quoted || !/^[-|&>]|^(?:flag|option|and|or|to|is|for|in)$/.test(value) ? value : '';
  if (quoted && name === 'PASSWORD') return value;

  const word = quoted ? value : value.replace(/[,;.:)]{1,4}$/, '');
  if (sign.includes('is') && secret.kind === 'password') return quoted || /^(?=.*\d)[!-~]{6,}$/.test(word) ? word : '';
  return secret.certainty !== 'possible' && looksRandom(word) ? word : '';
}

function valueOf(text: string, found: RegExpExecArray, literal: Literal, assignment: Assignment): string {
  const { block, argument, fallback, element, gap } = found.groups ?? {};
  const { start, value, quoted } = literal;

  if (element) return text.slice(start, text.indexOf('</', start)).trimEnd();
  if (gap) return spacedValue(literal, assignment);
  if (argument !== undefined) return isShouted(assignment.name) || !readsAsWords(value) ? value : '';
  if (fallback !== undefined) return value.replace(/\}.*/, '');
  if (block) return value;

  // In `"token=" + value` the quote closes the string that the name is in.
  if (quoted) return /^[\s,;)\]}]|^[+.] /.test(value) ? '' : value;
  return settingValue(value, assignment) ?? looseValue(text, literal, assignment);
}

/** Values that are given to secret-like names, in settings, code, markup, queries and command lines. */
export function findAssignments(text: string): Span[] {
  const spans: Span[] = [];

  for (let match, position = 0; (match = matchAt(nameEnd, text, position));) {
    position = endOf(match);
    const found = matchAt(link, text, position);
    if (!found) continue;

    const name = (matchAt(nameStart, text, match.index)?.[1] ?? '') + match[0];
    const secret = secretName(name);
    const literal = secret && literalHeadAt(text, endOf(found));
    if (!secret || !literal) continue;

    const start = position - name.length;
    const { sign, field, gap } = found.groups ?? {};
    const before = text.slice(Math.max(0, start - 40), start);
    const assignment = { name, before, sign: sign ?? field ?? gap ?? '', secret };

    const value = valueOf(text, found, literal, assignment);
    if (!value || !isSecretValue(value, name, secret)) continue;

    const whole = value === literal.value ? (literalAt(text, endOf(found))?.value ?? value) : value;
    spans.push(spanAt(literal.start, whole, secret.kind));
    position = literal.start + whole.length;
  }

  return spans;
}

/** The whole value of a field or tag with a secret-like name. */
export function findInField(name: string, value: string): Span[] {
  const secret = secretName(name);
  if (!secret) return [];

  // A field holds data, never code or prose, so it gets less benefit of the doubt.
  const isSure = secret.certainty === 'certain' || /^(?:token|credentials?|pass)$/i.test(name);
  const isSecret = isSure ? !isPlaceholder(value) : isSecretValue(value, name, secret);
  return isSecret ? [spanAt(0, value, secret.kind)] : [];
}
