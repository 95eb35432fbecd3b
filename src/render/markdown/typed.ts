import { readInline } from './inline.ts';
import { type Inline, type Prose, proseLimits, text } from './prose.ts';
import { typedTokens } from './tokens.ts';

const fenceLine = /^([ \t]*)(`{3,})([^`]*)$/;
const itemLine = /^[ \t]*(?:[-*•]|\d{1,9}[.)])[ \t]/;
const indentOf = (line: string) => /^(?: {2}|\t)\s*/.exec(line)?.[0] ?? '';

/** A row of a table, a drawing or a diff. */
const columnLine = /^[ \t]*[|\u2500-\u257f]|^(?:\+|@@ |>>> )/;

/** What a person typed or pasted. It keeps every character but the backticks around code. */
export function parsePrompt(prompt: string): Prose[] {
  if (prompt.length > proseLimits.characters) return [{ type: 'plain', text: prompt }];

  const lines = prompt.split(/\r\n?|\n/);
  const blocks: Prose[][] = [];
  let start = 0;
  let opening: { index: number; indent: string; ticks: string; label: string } | undefined;

  for (const [index, line] of lines.entries()) {
    const [, indent = '', ticks, rest = ''] = fenceLine.exec(line) ?? [];
    if (!ticks) continue;

    if (!opening) opening = { index, indent, ticks, label: rest.trim() };
    else if (ticks.startsWith(opening.ticks) && !rest.trim()) {
      const { indent, label } = opening;
      const code = lines
        .slice(opening.index + 1, index)
        .map((row) => row.slice(row.startsWith(indent) ? indent.length : 0));

      blocks.push(paragraphs(lines.slice(start, opening.index)), [{ type: 'listing', text: code.join('\n'), label }]);
      [start, opening] = [index + 1, undefined];
    }
  }

  return [...blocks.flat(), ...paragraphs(lines.slice(start))];
}

/** An indent that differs from the first line's means code, unless it is in a list. */
function paragraphs(lines: string[]): Prose[] {
  const groups = [{ lines: [] as string[], isPreformatted: false }];
  let isInList = false;

  for (const line of lines) {
    const group = groups.at(-1);
    if (!group || !line.trim()) {
      groups.push({ lines: [], isPreformatted: false });
      continue;
    }

    const indent = indentOf(line);
    isInList = itemLine.test(line) || (isInList && indent !== '');
    group.lines.push(line);
    group.isPreformatted ||=
      columnLine.test(line) || (!isInList && indent !== '' && indent !== indentOf(group.lines[0] ?? ''));
  }

  return groups
    .filter((group) => group.lines.length > 0)
    .map(({ lines, isPreformatted }) => {
      if (isPreformatted) return { type: 'paragraph', spacing: 'preformatted', children: [text(lines.join('\n'))] };

      const children = lines.flatMap((line, index) => (index > 0 ? [text('\n'), ...readLine(line)] : readLine(line)));
      return { type: 'paragraph', spacing: 'verbatim', children };
    });
}

function readLine(line: string): Inline[] {
  const nodes = /`|:\/\//.test(line) ? readInline(typedTokens(line)) : [text(line)];
  const children = nodes.flatMap((node) => (node.type === 'text' ? withBold(node.text) : node));

  if (/^#{1,6} /.test(line)) return [{ type: 'typed', look: 'heading', children }];
  return itemLine.test(line) ? [{ type: 'typed', look: 'item', children }] : children;
}

function withBold(words: string): Inline[] {
  return words
    .split(/((?<![\w*/])\*\*[^\s*/][^*]{0,200}\*\*(?![\d*/]))/)
    .map((part, index) => (index % 2 ? { type: 'typed', look: 'bold', children: [text(part)] } : text(part)));
}
