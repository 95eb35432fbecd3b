import type { Search } from '../../keywords.ts';
import { anyOf, endOf, matchAt } from '../../patterns.ts';
import { detectionAt, type Detection } from '../../detections.ts';

const kind = 'private-key';

const keyword = anyOf(
  [
    /(?<edge>BEGIN|END) [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{0,5}/,
    /Private-Lines: \d+/,
    // How a key starts where its BEGIN line is missing: PKCS #1, PKCS #8, elliptic curves, OpenSSH.
    /MII[A-Za-z\d+/]{3}IBA(?:AK|DAN)|MIGHAgEAMB|MHcCAQEE|MC4CAQAwBQYDK2V|b3BlbnNzaC1rZXktdjE/,
    // A whole key file in base64, as Kubernetes keeps them.
    /LS0tLS1CRUdJTi(?:BQUklWQVRF|BSU0EgUFJJVkFURS|BFQyBQUklWQVRF|BPUEVOU1NI)/,
  ],
  'g',
);

const endLine = /-{0,5} ?END [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{0,5}/;
const armourHeader = /(?:Proc-Type|DEK-Info|Version|Comment): /;
const leadingDashes = /(?<=(-{1,5} ?))/y;
const nearLineStart = /(?<=\n[^\n]{0,200})/y;
const nearLineEnd = /[^\n]{0,16}\n/y;
const mostLinesWithoutKey = 4;

/** The rest of a key on one line, with spaces or written line breaks between its rows. */
const restOfLine = /(?:(?:\\+[nr]| ){0,4}[A-Za-z\d+/=]{16}[A-Za-z\d+/=]*){1,400}/y;
const lastRowAndEnd = new RegExp(`[A-Za-z\\d+/=\\\\ ]{0,40}${endLine.source}|\\\\+n[A-Za-z\\d+/=]+`, 'y');

/** Base64 at the end of a line, but for the quotes and joins of a string in code or a note that the output was cut. */
const row = /(?<![A-Za-z\d+/=\\])([A-Za-z\d+/=]+)(?:\\+[nr]|[ \t"'`,;+\\|).…]){0,12}(?:[[(][^\n]{0,40})?$/;

interface Line {
  start: number;
  text: string;
}

function* linesAfter(text: string, position: number): Generator<Line> {
  for (let start = text.indexOf('\n', position) + 1; start > 0;) {
    const next = text.indexOf('\n', start) + 1;
    yield { start, text: text.slice(start, next ? next - 1 : undefined) };
    start = next;
  }
}

function* linesBefore(text: string, position: number, limit: number): Generator<Line> {
  for (let end = text.lastIndexOf('\n', position); end > limit;) {
    const start = text.lastIndexOf('\n', end - 1) + 1;
    yield { start, text: text.slice(start, end) };
    end = start - 1;
  }
}

/** The part of a line that could be a row of a key, without a line number, diff mark or file name before it. */
function rowOf(line: Line, shortest: number): Detection | undefined {
  const match = row.exec(line.text);
  const value = match?.[1]?.replace(/^\+/, '');
  if (!match?.[1] || !value || value.length < shortest) return undefined;

  const isAlone = /^[^A-Za-z]*$|[:-]\d+[:-]\W{0,20}$/.test(line.text.slice(0, match.index).slice(-200));
  const start = line.start + match.index + match[1].length - value.length;
  return isAlone || value.length >= 40 ? detectionAt(start, value, kind) : undefined;
}

/** The rows that follow a key's first line, up to its END line or to wherever it was cut off. */
function rowsAfter(text: string, position: number): Detection[] {
  const rows: Detection[] = [];
  let shortRows: Detection[] = [];
  let linesWithoutKey = 0;

  for (const line of linesAfter(text, position)) {
    const end = endLine.exec(line.text);
    if (end) {
      const lastRow = rowOf({ ...line, text: line.text.slice(0, end.index) }, 4);
      const body = rows.concat(shortRows, lastRow ?? []);
      return body.length > 0 ? body.concat(detectionAt(line.start + end.index, end[0], kind)) : [];
    }

    const full = rowOf(line, 16);
    if (full) {
      rows.push(...shortRows, full);
      shortRows = [];
      linesWithoutKey = 0;
    } else if (++linesWithoutKey > mostLinesWithoutKey || line.text.includes('BEGIN ')) {
      break;
    } else if (!armourHeader.test(line.text)) {
      const short = rowOf(line, 2);
      const endsCutKey = short && rows.length > 0 && linesWithoutKey === 1 && /=$|[a-z\d][A-Z]/.test(short.value);

      if (endsCutKey) rows.push(short);
      else if (short && /\D/.test(short.value)) shortRows.push(short);
    }
  }

  return rows;
}

/** The rows above an END line whose BEGIN line is missing, as in the tail of a file. */
function rowsBefore(text: string, position: number, limit: number): Detection[] {
  const rows: Detection[] = [];

  for (const line of linesBefore(text, position, limit)) {
    const found = rowOf(line, rows.length === 0 ? 2 : 40);
    if (!found) break;
    rows.push(found);
  }

  return rows.some(({ value }) => value.length >= 40) ? rows.reverse() : [];
}

function withLeadingDashes(text: string, match: RegExpExecArray, end: number): Detection {
  const dashes = match.groups?.edge ? (matchAt(leadingDashes, text, match.index)?.[1] ?? '') : '';
  return detectionAt(match.index - dashes.length, dashes + text.slice(match.index, end), kind);
}

/** The parts of the key that a keyword belongs to: none, if the text only speaks of keys. */
function keyAt(text: string, match: RegExpExecArray, limit: number): Detection[] {
  if (match.groups?.edge === 'END') {
    const rows = matchAt(nearLineStart, text, match.index) ? rowsBefore(text, match.index, limit) : [];
    return rows.length > 0 ? [...rows, withLeadingDashes(text, match, endOf(match))] : [];
  }

  const rest = matchAt(restOfLine, text, endOf(match));
  const closing = rest && matchAt(lastRowAndEnd, text, endOf(rest));
  const end = endOf(closing ?? rest ?? match);
  const rows = !closing && matchAt(nearLineEnd, text, end) ? rowsAfter(text, end) : [];

  return rest || rows.length > 0 ? [withLeadingDashes(text, match, end), ...rows] : [];
}

/** A key's lines each get a detection, so that a diff stays a diff and line numbers stay true. */
function findPrivateKeys(text: string): Detection[] {
  const detections: Detection[] = [];

  for (let match, position = 0; (match = matchAt(keyword, text, position));) {
    const parts = keyAt(text, match, position);
    parts.forEach((part, index) => detections.push({ ...part, continued: index > 0 }));
    position = parts.at(-1)?.end ?? endOf(match);
  }

  return detections;
}

export const privateKeySearch: Search = {
  keywords: ['PRIVATE KEY', 'Private-Lines', 'IBAAK', 'IBADAN', 'MIGHAg', 'MHcCAQ', 'MC4CAQ', 'b3Blbn', 'LS0tLS'],
  find: findPrivateKeys,
};
