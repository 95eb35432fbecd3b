import { endOf, matchAt } from '../patterns.ts';
import { endsLine, margin, nextLine } from './lines.ts';
import { literalAt, type Literal } from './literals.ts';

const listStart = new RegExp(`\\[(?:${nextLine.source}| )?|(?:^|${nextLine.source})- `, 'y');
const nextInBrackets = new RegExp(`["']?,(?:${nextLine.source}| )?`, 'y');
const nextDashed = new RegExp(`["']?${nextLine.source}- `, 'y');
const itemEnd = /["'](?: ?[,\]]|\n|$)/y;
const bareItem = /[\w+/=.~-]{1,2000}(?=[,\]])/y;

function itemAt(text: string, position: number, inBrackets: boolean): Literal | undefined {
  if (inBrackets && !/["']/.test(text.charAt(position))) {
    const value = matchAt(bareItem, text, position)?.[0];
    return value === undefined ? undefined : { start: position, value, quote: '' };
  }

  const item = literalAt(text, position);
  if (!item) return undefined;

  const end = item.start + item.value.length;
  const isWhole = inBrackets ? matchAt(itemEnd, text, end) : endsLine(text, end) && !/:$|^[\w-]+=\w/.test(item.value);
  return isWhole ? item : undefined;
}

/** The strings of a list in brackets or under dashes, up to its first item of another sort. */
export function itemsAt(text: string, position: number): Literal[] {
  const items: Literal[] = [];
  let before = matchAt(listStart, text, position);
  const inBrackets = text[position] === '[';

  for (let item; before && (item = itemAt(text, endOf(before), inBrackets));) {
    items.push(item);
    before = matchAt(inBrackets ? nextInBrackets : nextDashed, text, item.start + item.value.length);
  }

  return items;
}

const blockStart = new RegExp(`[|>][-+]?(?=\\n(${margin.source})\\S)`, 'y');
const row = new RegExp(`\\n(${margin.source})([^\\n]*)`, 'y');

/** The lines of a YAML block, as after `password: |`. */
export function rowsAt(text: string, position: number, nameColumn: number): Literal[] {
  const rows: Literal[] = [];
  let match = matchAt(blockStart, text, position);

  while (match && (match = matchAt(row, text, endOf(match)))) {
    const [, indent = '', value = ''] = match;
    if (indent.length <= nameColumn && rows.length > 0) break;
    if (value) rows.push({ start: endOf(match) - value.length, value, quote: '' });
  }

  return rows;
}
