import { detectionAt, detectionEnding, type Detection } from '../detections.ts';
import type { Search } from '../keywords.ts';
import { endOf, matchAt, matches } from '../patterns.ts';
import { appearanceOf } from './appearance.ts';
import { isTelling, secretKeywords, secretNameAfter, type SecretName } from './names.ts';
import { margin } from './syntax.ts';
import { isPlaceholder, isSecretValue } from './values.ts';

/** A pattern for one cell in each kind of table: drawn with bars, tabs, commas, semicolons, or aligned with spaces. */
const bars = /[^|│┃]+/g;
const tabs = /[^\t]+|(?<=\t)(?=\t)./g;
const commas = /(?: ?(?:"[^"]*"|'[^']*'|\w+\([^()]*\))|[^,])+|(?<=,),/g;
const semicolons = /[^;]+|(?<=;);/g;
const spaces = /\S+(?: \S+)*/g;

const heading = /^[\p{L}_][\p{L}\d_ .()-]{0,40}$/u;
const accountHeading = /user|login|mail|account/i;
const ruleLine = /^[\s|+:=\u2500-\u257f-]*$/;
const headingEnd = /.[\p{L}_]{1,20}["`*]{0,2}(?: ?[|│┃\t\n]|[,;]["\p{L}]| {2})/uy;
const lineAt = /(?<=(?:^|\n)([^\n]{0,400}))[^\n]{0,400}(?![^\n])/y;
const row = /\n([^\n]{1,2000})(?![^\n])/y;

const sqlColumns = /\(([\w\s,"`[\]]{1,600})\)\s{1,40}(?:(VALUES)|FROM stdin;)/gi;
const sqlRow = /\s{0,40},?\s{0,40}\(((?:'[^'\n]{0,500}'|\([^()\n]{0,200}\)|[^'()]){1,500})\)/y;

interface Cell {
  start: number;
  value: string;
}

function cellsOf(line: string, pattern: RegExp, offset = 0): Cell[] {
  return matches(pattern, line).map((match) => {
    const value = match[0].trim().replace(/^(["'`]|\*\*)(.*)\1$/, '$2');
    return { start: offset + match.index + match[0].indexOf(value), value };
  });
}

function columnOf({ value }: Cell): SecretName | undefined {
  const last = value.lastIndexOf(' ') + 1;
  const secret = secretNameAfter(value.slice(0, last), value.slice(last));
  return secret && isTelling(secret) ? secret : undefined;
}

/** The secrets in the rows that a pattern matches one after another, and where those rows end. */
function readRows(text: string, position: number, headings: Cell[], rowPattern: RegExp, cellPattern: RegExp) {
  const detections: Detection[] = [];
  // A plain word is a password only in a table of accounts, with rows that are no code.
  const listsAccounts = headings.some(({ value }) => accountHeading.test(value));
  const columns = headings.map((cell) =>
    columnOf(listsAccounts && /^pass$/i.test(cell.value) ? { ...cell, value: 'password' } : cell),
  );

  for (let match; (match = matchAt(rowPattern, text, position)); position = endOf(match)) {
    const [whole, line = ''] = match;
    if (ruleLine.test(line)) continue;

    const cells = cellsOf(line, cellPattern, match.index + whole.lastIndexOf(line));
    // A printed data frame numbers its rows, and psql leaves out a last cell that is empty.
    if (cellPattern === spaces && cells.length > columns.length && /^\d+$/.test(cells[0]?.value ?? '')) cells.shift();
    if (cells.length !== columns.length && !(cells.length === columns.length - 1 && /^[^|].*\|$/.test(line))) break;

    cells.forEach(({ start, value }, index) => {
      const column = columns[index];
      if (!column || !isSecretValue(value, headings[index]?.value ?? '', column)) return;

      const isData =
        cellPattern === bars ||
        text[start - 1] === "'" ||
        (cellPattern !== spaces && !/[\s(]/.test(line.replaceAll('\t', '')));
      const isWord = listsAccounts && isData && column.kind === 'password' && /^[!-~]{4,}$/.test(value);
      const appearance = appearanceOf(value);
      const isLongEnough = column.kind === 'password' || appearance === 'strong' || value.length >= 12;
      if (isWord || (appearance && isLongEnough)) detections.push(detectionAt(start, value, column.kind));
    });
  }

  return { detections, end: position };
}

function findInTables(text: string, keywordStarts: number[]): Detection[] {
  let end = 0;

  return keywordStarts.flatMap((position) => {
    if (position < end || !matchAt(headingEnd, text, position)) return [];

    const match = matchAt(lineAt, text, position);
    end = match ? endOf(match) : position + 400;
    const line = match ? (match[1] ?? '') + match[0] : '';
    if (/[={]|[,;]$/.test(line)) return [];

    for (const pattern of [bars, tabs, commas, semicolons, spaces]) {
      const headings = cellsOf(line, pattern);
      const isHeader = headings.length > 1 && headings.every(({ value }, index) => heading.test(value) || index === 0);
      if (!isHeader || !headings.some(columnOf)) continue;

      const table = readRows(text, end, headings, row, pattern);
      end = table.end;
      return table.detections;
    }

    return [];
  });
}

function findInSql(text: string): Detection[] {
  let end = 0;

  return matches(sqlColumns, text).flatMap((match) => {
    const headings = cellsOf(match[1] ?? '', commas);
    if (match.index < end || !headings.some(columnOf)) return [];

    const table = readRows(text, endOf(match), headings, match[2] ? sqlRow : row, match[2] ? commas : tabs);
    end = table.end;
    return table.detections;
  });
}

const isSecret = /\bkind"?: "?Secret\b/;
const data = new RegExp(`(?<![^\\n])(${margin.source})"?(?:data|stringData)"?:(?: \\{)?(?=\\n)`, 'g');
const entry = new RegExp(`\\n(${margin.source})"?[\\w.-]{1,253}"?: ["']?([^\\n]*?)(?=["']?,?(?:\\n|$))`, 'y');

function findInDocument(text: string, offset: number): Detection[] {
  const detections: Detection[] = [];

  for (let header, position = 0; (header = matchAt(data, text, position));) {
    position = endOf(header);

    for (let match; (match = matchAt(entry, text, position)); position = endOf(match)) {
      const [, indent = '', value = ''] = match;
      if (indent.length <= (header[1]?.length ?? 0)) break;
      if (isPlaceholder(value)) continue;

      const detection = detectionEnding(match, value, 'secret');
      detections.push({ ...detection, start: offset + detection.start, end: offset + detection.end });
    }
  }

  return detections;
}

/** Every value of a Kubernetes Secret, whatever it is called. */
const manifestSearch: Search = {
  keywords: ['kind: secret', 'kind": "secret'],
  find(text) {
    let end = 0;

    return text.split(/(?=\n---)/).flatMap((document) => {
      end += document.length;
      return isSecret.test(document) ? findInDocument(document, end - document.length) : [];
    });
  },
};

/** Values that a heading names: the columns of tables and SQL inserts, and the entries of a Secret. */
export const tableSearches: Search[] = [
  { keywords: secretKeywords, find: findInTables },
  { keywords: ['insert into', 'from stdin'], find: findInSql },
  manifestSearch,
];
