import type { Heading, Nodes, Paragraph } from 'mdast';
import { clipped, headOf } from '../model/text.ts';
import { parseMarkdown } from './parse.ts';
import { parsePrompt } from './prompt.ts';
import { blocksIn, labelOf, type MarkdownBlock, showsAddress, textOf } from './tree.ts';

/** A reply's text as the page shows it. A link's address and a fence's label get a line of their own. */
export function plainText(markdown: string): string {
  return withAddresses(parseMarkdown(markdown));
}

/** A prompt's text as the page shows it. */
export function plainPrompt(prompt: string): string {
  return prompt.includes('`') ? withAddresses(parsePrompt(prompt)) : prompt;
}

function withAddresses(blocks: MarkdownBlock[]): string {
  return blocks.flatMap((block) => [textOfBlock(block), ...addressesIn(block)]).join('\n');
}

function addressesIn(node: Nodes): string[] {
  if (node.type === 'link') return showsAddress(node) ? [] : [node.url];
  if (node.type === 'code') return node.lang ? [labelOf(node)] : [];
  return 'children' in node ? node.children.flatMap(addressesIn) : [];
}

/** A line for each paragraph, list item and table row. */
export function textOfBlock(block: MarkdownBlock): string {
  switch (block.type) {
    case 'paragraph':
    case 'heading':
      return textOf(block.children);
    case 'blockquote':
      return blocksIn(block).map(textOfBlock).join('\n');
    case 'list':
      return block.children.flatMap(blocksIn).map(textOfBlock).join('\n');
    case 'table':
      return block.children.map((row) => row.children.map((cell) => textOf(cell.children)).join(' ')).join('\n');
    case 'code':
      return block.value;
    case 'thematicBreak':
      return '';
  }
}

/**
 * The first `length` characters of some Markdown as one line of words, for a title or a summary.
 * Code and tables count only where there is nothing else, and link targets never.
 */
export function plainLine(markdown: string, length = 2000): string {
  const blocks = parseMarkdown(headOf(withoutLeadingElements(markdown).trim(), length));
  const prose = blocks.flatMap(proseIn);

  const words = prose.map((block, index) => {
    const own = textOf(block.children, false);
    return block.type === 'heading' && index < prose.length - 1 ? own.replace(/[\p{L}\p{N}]$/u, '$&:') : own;
  });
  return (words.join(' ').trim() || blocks.map(textOfBlock).join(' ')).replace(/\s+/g, ' ').trim();
}

/** The start of some Markdown as one line, with an ellipsis where it is cut. */
export function excerpt(markdown: string, length: number): string {
  return clipped(plainLine(markdown, length * 4), length);
}

function proseIn(block: MarkdownBlock): (Paragraph | Heading)[] {
  if (block.type === 'paragraph' || block.type === 'heading') return [block];
  if (block.type === 'list') return block.children.flatMap(blocksIn).flatMap(proseIn);
  return block.type === 'blockquote' ? blocksIn(block).flatMap(proseIn) : [];
}

/** Editors put context before the typed words, in elements such as `<attached_files>`, or wrap the words in one. */
function withoutLeadingElements(text: string): string {
  const opening = /\s*<([a-z]+(?:[_-][a-z]+)*)(?: [^<>\n]*)?>/y;
  let start = 0;
  let lastContent = '';

  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const closing = `</${match[1]}>`;
    const end = text.indexOf(closing, opening.lastIndex);
    if (end === -1) break;

    lastContent = text.slice(opening.lastIndex, end);
    start = opening.lastIndex = end + closing.length;
  }

  return text.slice(start).trim() || lastContent.trim();
}
