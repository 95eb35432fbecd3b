import { anyOf, endOf, matchAt } from '../patterns.ts';
import { detectionAt, type Detection } from '../detections.ts';
import type { Search } from '../keywords.ts';
import { doubted, isShouted, isTelling, secretKeywords, secretNameAfter } from './names.ts';
import { endsLine, itemsAt, literalAt, literalHeadAt, nextLine, rowsAt, startsLine, type Literal } from './syntax.ts';
import { envValueAt, spacedValue, unquotedValue, type Assignment } from './unquoted.ts';
import { isJumbled, isSecretValue, readsAsWords, secretsAmong } from './values.ts';

const below = nextLine.source;

/** What may stand between a name and its value. The group says how the value is to be read. */
const link = anyOf(
  [
    // A name and a value as two fields, in XML, JSON or Kubernetes' YAML.
    new RegExp(`["']?,?(?:${below}-? {0,40}| {1,8}|(?<=["'],)(?=["']))["']?[vV]alue["']? {0,8}(?<field>[=:]) ?`),
    // A block that describes the value, in Terraform and its outputs, and a part of a form.
    /"(?::? \{)(?:\s{1,40}"?(?:type|description|sensitive)\b[^\n]{0,200}){0,3}\s{1,40}"?(?:default|value)"? {0,20}[=:] (?=")/,
    /(?<=; name="[\w.-]{1,60})"\n\n(?<part>)/,
    // An option and its value as two items of a list.
    new RegExp(`(?<=--[\\w-]{1,60})(?<option>["'],(?:${below}| )?(?=["'])|["']?${below}- )`),
    // A declaration with a type, a comparison, a fallback or a setter: only a quoted value counts.
    new RegExp(`(?:: ?| )&?[\\w.<>[\\]|?]{2,30} =(?: |${below})(?=["'\`])`),
    new RegExp(`["')\\]]{0,2} (?:[!=]==?|\\|\\||\\?\\?|or)(?: |${below})(?=["'])`),
    /(?<=(?:[sS]et|[wW]ith)\w{3,40})\((?=["'])/,
    /(?<=\( ?["'][\w.-]{1,100})["'], {0,40}(?<argument>)(?=["'])/,
    /(?<=\$\{\w{1,100}):[-=](?<fallback>)/,
    /(?:["'`]\]?|\*\*)?(?<sign>[ \t]{0,40}(?:=>|<-(?= )|[:?]?=(?![=~])|:(?!:)|：)(?:\*\*(?= ))?[ \t]{0,40})(?:(?<=: )(?:!!\w{1,8}|&[\w-]{1,40}) (?=[^\s=]))?/,
    /(?<=<[\w:.-]{1,100})(?<element>>)(?=[^<\n]+<\/)/,
    new RegExp(`["'\`]?(?<gap> \\\\${below}|[ \\t]{1,40})`),
  ],
  'y',
);

/** From a sign to a string on the next line, as formatters put it, or in a code fence. */
const lineBreak = new RegExp(`[(\\\\]?${below}(?:\`{3}\\w{0,10}${below})?`, 'y');
/** In a Terraform plan, from the old value to the new. */
const change = /" -> (?=")/y;
const stringEnd = /["'`](?:[,;)]| \+|\n|$)/y;

/** Only a long value goes under a name that says little, such as `key`. Most of those have none near them. */
const longValue = /[^]{0,120}?\w[\w+/.~-]{19}/y;

const nameEnd = /.[\p{L}\w.-]{0,60}/uy;
const nameStart = /(?<=([\w.-]{0,100}))/y;

/** The value that follows on the same line, or `''`. */
function valueOf(text: string, found: RegExpExecArray, literal: Literal, assignment: Assignment): string {
  const { part, option, argument, fallback, element, gap } = found.groups ?? {};
  const { start, value, quote } = literal;

  if (element) return text.slice(start, text.indexOf('</', start)).trimEnd();
  if (part !== undefined) return value;
  if (option) return value.startsWith('-') ? '' : value;
  if (gap) return spacedValue(text, literal, assignment);
  if (argument !== undefined) return isShouted(assignment.name) || !readsAsWords(value) ? value : '';
  if (fallback !== undefined) return value.replace(/\}.*/, '');
  if (!quote) return unquotedValue(text, literal, assignment);
  if (quote === '`' && assignment.sign === '=' && value.includes(' ')) return '';

  // In `"token=" + value` the quote closes the string that the name is in.
  const closes = assignment.isFirst ? /^\s|^[,;)\]}]+(?:\s|$)/ : /^[\s,;)\]}]|^[+.] /;
  return closes.test(value) ? '' : value;
}

function findOnLine(text: string, found: RegExpExecArray, assignment: Assignment): Detection[] {
  const { name, isFirst, sign, secret } = assignment;
  const literal = literalHeadAt(text, endOf(found));
  const value = literal && valueOf(text, found, literal, assignment);
  if (!literal || !value) return [];

  const isEnv = isFirst && sign === '=' && isShouted(name);
  const word = isEnv && !literal.quote && value === literal.value ? envValueAt(text, literal.start) : '';

  // A shell expands nothing between single quotes.
  const judged = isEnv && literal.quote === "'" ? value.replace(/^\$(?=\w*[a-z])/, '') : value;
  if (!isSecretValue(judged.length < 2 && word ? word : judged, name, secret, isEnv)) return [];
  if (value !== literal.value) return [detectionAt(literal.start, value, secret.kind)];

  const whole = literalAt(text, endOf(found))?.value ?? value;
  const detection = detectionAt(literal.start, word.length > whole.length ? word : whole, secret.kind);

  const arrow = matchAt(change, text, detection.end);
  const next = arrow && literalAt(text, endOf(arrow));
  return next ? [detection, ...secretsAmong([next], name, secret)] : [detection];
}

/** A string, or a word that is no name, alone on the next line. Anything else there is the next setting or statement. */
function stringBelow(text: string, position: number): Literal[] {
  const gap = matchAt(lineBreak, text, position);
  const literal = gap && literalAt(text, endOf(gap));
  if (!literal) return [];

  const end = literal.start + literal.value.length;
  const isValue = literal.quote
    ? matchAt(stringEnd, text, end)
    : /^\w[\w+/-]*={0,2}$/.test(literal.value) && isJumbled(literal.value.slice(0, 500)) && endsLine(text, end);
  return isValue ? [literal] : [];
}

/** The secrets that are given to one name. */
function findGiven(text: string, found: RegExpExecArray, assignment: Assignment): Detection[] {
  const { name, before, secret } = assignment;
  const position = endOf(found);
  if (!(found.groups?.sign ?? found.groups?.field)) return findOnLine(text, found, assignment);

  // Lists under such names also hold rules, and the names of secrets.
  const items = itemsAt(text, position);
  if (items.length > 0) return secretsAmong(items, name, doubted(secret));

  const rows = rowsAt(text, position, before.length - before.lastIndexOf('\n') - 1);
  const lower = rows.length > 0 ? rows : stringBelow(text, position);
  return lower.length > 0 ? secretsAmong(lower, name, secret) : findOnLine(text, found, assignment);
}

function findAssignments(text: string, keywordStarts: number[]): Detection[] {
  const detections: Detection[] = [];
  let position = 0;

  for (const keywordStart of keywordStarts) {
    const match = keywordStart >= position && matchAt(nameEnd, text, keywordStart);
    if (!match) continue;

    position = endOf(match);
    const name = (matchAt(nameStart, text, match.index)?.[1] ?? '') + match[0];
    const start = position - name.length;
    const before = text.slice(Math.max(0, start - 100), start);
    const secret = secretNameAfter(before, name);
    const found = secret && (isTelling(secret) || matchAt(longValue, text, position)) && matchAt(link, text, position);
    if (!secret || !found) continue;

    const { sign, field, gap } = found.groups ?? {};
    const assignment = { name, before, isFirst: startsLine(text, start), sign: sign ?? field ?? gap ?? '', secret };

    for (const detection of findGiven(text, found, assignment)) {
      detections.push(detection);
      position = detection.end;
    }
  }

  return detections;
}

/** Whatever is given to a secret-like name, in settings, code, markup, queries and command lines. */
export const assignmentSearch: Search = { keywords: [...secretKeywords, '_pat', '_pin'], find: findAssignments };
