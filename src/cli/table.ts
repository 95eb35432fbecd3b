import stringWidth from 'fast-string-width';
import { safeLine } from './terminal.ts';

export interface Column<Row> {
  cell(row: Row): string | null | undefined;
  /** Colours a cell that is already safe. */
  paint?(text: string, row: Row): string;
  isRightAligned?: boolean;
}

const isPlain = (text: string) => /^[ -~]*$/.test(text);
const widthOf = (text: string) => (isPlain(text) ? text.length : stringWidth(text));

/** A line a row, so that `awk` can read it. A column that is empty in every row is left out. */
export function printTable<Row>(rows: Row[], columns: Column<Row>[]): void {
  const lines = rows.map(() => '');

  for (const [position, { cell, paint, isRightAligned }] of columns.entries()) {
    const texts = rows.map((row) => cell(row) ?? '').map((text) => (isPlain(text) ? text : safeLine(text)));
    if (!texts.some(Boolean)) continue;

    const isLast = position === columns.length - 1;
    const widths = isLast && !isRightAligned ? [] : texts.map((text) => widthOf(text) || 1);
    const widest = widths.reduce((a, b) => Math.max(a, b), 0);

    rows.forEach((row, index) => {
      const text = texts[index] || '-';
      const padding = ' '.repeat(widest - (widths[index] ?? 0));
      const painted = paint ? paint(text, row) : text;
      lines[index] += (isRightAligned ? padding + painted : painted + padding) + (isLast ? '' : '  ');
    });
  }

  if (rows.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
}
