import type { Paragraph, PhrasingContent } from 'mdast';
import { readInline } from './inline.ts';
import { fencedCode, type MarkdownBlock, markdownLimits, paragraph, text, unparsed } from './tree.ts';
import { promptTokens } from './tokens.ts';

const fenceLine = /^([ \t]*)(`{3,})([^`]*)$/;
const itemLine = /^[ \t]*(?:[-*•]|\d{1,9}[.)])[ \t]/;
const indentOf = (line: string) => /^(?: {2}|\t)\s*/.exec(line)?.[0] ?? '';

/** A row of a table, a drawing or a diff. */
const columnLine = /^[ \t]*[|\u2500-\u257f]|^(?:\+|@@ |>>> )/;

/** What a person typed or pasted. It keeps every character but the backticks around code. */
export function parsePrompt(prompt: string): MarkdownBlock[] {
  if (prompt.length > markdownLimits.characters) return [unparsed(prompt)];

  const lines = prompt.split(/\r\n?|\n/);
  const blocks: MarkdownBlock[][] = [];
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

      blocks.push(paragraphs(lines.slice(start, opening.index)), [fencedCode(code.join('\n'), label)]);
      [start, opening] = [index + 1, undefined];
    }
  }

  return [...blocks.flat(), ...paragraphs(lines.slice(start))];
}

/** An indent that differs from the first line's means code, unless it is in a list. */
function paragraphs(lines: string[]): Paragraph[] {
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
      if (isPreformatted) return paragraph([text(lines.join('\n'))], 'preformatted');

      const children = lines.flatMap((line, index) => (index > 0 ? [text('\n'), ...readLine(line)] : readLine(line)));
      return paragraph(children, 'verbatim');
    });
}

function readLine(line: string): PhrasingContent[] {
  const nodes = /`|:\/\//.test(line) ? readInline(promptTokens(line)) : [text(line)];
  const children = nodes.flatMap((node) => (node.type === 'text' ? withBold(node.value) : node));

  if (/^#{1,6} /.test(line)) return [{ type: 'promptSyntax', look: 'heading', children }];
  return itemLine.test(line) ? [{ type: 'promptSyntax', look: 'item', children }] : children;
}

function withBold(words: string): PhrasingContent[] {
  return words
    .split(/((?<![\w*/])\*\*[^\s*/][^*]{0,200}\*\*(?![\d*/]))/)
    .map((part, index) => (index % 2 ? { type: 'promptSyntax', look: 'bold', children: [text(part)] } : text(part)));
}
