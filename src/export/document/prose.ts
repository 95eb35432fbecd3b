import type { ListItem, Paragraph, PhrasingContent } from 'mdast';
import { parseMarkdown } from '../../markdown/parse.ts';
import { parsePrompt } from '../../markdown/prompt.ts';
import { blocksIn, gapFor, labelOf, type MarkdownBlock, paragraph, text, textOf } from '../../markdown/tree.ts';
import { printable } from '../../model/text.ts';
import { inlineCode, line, listItem, nestable } from './nodes.ts';

export const fromMarkdown = (markdown: string) => simplified(parseMarkdown(printable(markdown)));
export const fromPrompt = (prompt: string) => simplified(parsePrompt(printable(prompt)));

/** The page's tree, reduced to what every format can hold. */
export function simplified(blocks: MarkdownBlock[]): MarkdownBlock[] {
  return blocks.flatMap((block): MarkdownBlock | MarkdownBlock[] => {
    switch (block.type) {
      case 'paragraph':
        return simplifiedParagraph(block);
      case 'heading':
        // Depths 1 and 2 are the title and the turns.
        return { type: 'heading', depth: block.depth <= 2 ? 3 : 4, children: inline(block.children) };
      case 'blockquote':
        return { ...block, children: simplified(blocksIn(block)).flatMap(nestable) };
      case 'list':
        return { ...block, children: block.children.map(simplifiedItem) };
      case 'table': {
        const rows = block.children.map((row) => ({
          ...row,
          children: row.children.map((cell) => ({ ...cell, children: inline(cell.children) })),
        }));
        return { type: 'table', children: rows };
      }
      case 'thematicBreak':
        return block;
      case 'code': {
        // A label that says more than a language, such as a path, becomes a caption.
        const label = labelOf(block);
        const caption = /^[\w+#-]{0,25}$/.test(label) ? [] : [line(inlineCode(label))];
        return [...caption, { type: 'code', lang: label, value: block.value }];
      }
    }
  });
}

function simplifiedParagraph({ children, data }: Paragraph): MarkdownBlock[] {
  if (data?.layout === 'preformatted') return [{ type: 'code', value: textOf(children) }];

  const nodes = inline(children);
  if (!textOf(nodes).trim()) return [];
  return [paragraph(data?.layout === 'verbatim' ? nodes.map(withFixedIndents) : nodes)];
}

/** An item always starts with a paragraph, if only an empty one. */
function simplifiedItem(item: ListItem): ListItem {
  const blocks = simplified(blocksIn(item)).flatMap(nestable);
  return listItem(blocks[0]?.type === 'paragraph' ? blocks : [line(), ...blocks], item.checked);
}

/** Every format drops the spaces at the start of a line, unless they are no-break spaces. */
function withFixedIndents(node: PhrasingContent, index: number): PhrasingContent {
  if (node.type !== 'text') return node;

  const indents = index === 0 ? /(?<=^|\n)[ \t]+/g : /(?<=\n)[ \t]+/g;
  return text(node.value.replace(indents, (indent) => indent.replaceAll('\t', '    ').replaceAll(' ', '\u00a0')));
}

/** Neighbours of one kind are joined, since Notion limits their number and Markdown cannot keep them apart. */
function inline(nodes: PhrasingContent[], outer: string[] = [], result: PhrasingContent[] = []): PhrasingContent[] {
  for (const node of nodes) {
    const last = result.at(-1);

    if ('value' in node) {
      // Character references can stand for what `printable` took out.
      const value = node.type === 'html' ? gapFor(node.value, ' | ') : printable(node.value);
      const type = node.type === 'inlineCode' ? node.type : 'text';

      if (last?.type === type) last.value += value;
      else if (value) result.push({ type, value });
    } else if (node.type === 'link') {
      result.push({ type: 'link', url: new URL(node.url).href, children: inline(node.children, outer) });
    } else if ('children' in node) {
      if (node.type === 'promptSyntax' || outer.includes(node.type)) inline(node.children, outer, result);
      else if (last?.type === node.type) inline(node.children, [...outer, node.type], last.children);
      else result.push({ ...node, children: inline(node.children, [...outer, node.type]) });
    }
  }

  return result;
}
