import { printable } from '../model/text.ts';
import { parseMarkdown } from '../markdown/parse.ts';
import type { ListItem, PhrasingContent as Inline } from 'mdast';
import { blocksIn, gapFor, labelOf, type MarkdownBlock as Prose, textOf } from '../markdown/tree.ts';
import { parsePrompt } from '../markdown/prompt.ts';
import { type Flow, type Item, nestable, paragraph, plainText, type Span } from './pieces.ts';

export const markdownPieces = (markdown: string) => prosePieces(parseMarkdown(printable(markdown)));
export const typedPieces = (prompt: string) => prosePieces(parsePrompt(printable(prompt)));

export function prosePieces(blocks: Prose[]): Flow[] {
  return blocks.flatMap((block): Flow | Flow[] => {
    switch (block.type) {
      case 'paragraph': {
        if (block.data?.layout === 'preformatted') return { type: 'code', text: textOf(block.children) };

        const spans = spansOf(block.children);
        if (block.data?.layout !== 'html')
          return { type: 'paragraph', spans: block.data ? withFixedIndents(spans) : spans };
        return plainText(spans).trim() ? { type: 'paragraph', spans } : [];
      }
      case 'heading':
        // Levels 1 and 2 are the title and the turns.
        return { type: 'heading', level: block.depth <= 2 ? 3 : 4, spans: spansOf(block.children) };
      case 'blockquote':
        return { type: 'quote', children: prosePieces(blocksIn(block)).flatMap(nestable) };
      case 'list':
        return { type: 'list', start: block.start ?? undefined, items: block.children.map(itemOf) };
      case 'table':
        return { type: 'table', rows: block.children.map((row) => row.children.map((cell) => spansOf(cell.children))) };
      case 'thematicBreak':
        return { type: 'rule' };
      case 'code': {
        // A label that says more than a language, such as a path, becomes a caption.
        const caption = /^[\w+#-]{0,25}$/.test(labelOf(block)) ? [] : [paragraph({ text: labelOf(block), code: true })];
        return [...caption, { type: 'code', text: block.value, language: labelOf(block) }];
      }
    }
  });
}

function itemOf(item: ListItem): Item {
  const checked = item.checked ?? undefined;
  const all = prosePieces(blocksIn(item)).flatMap(nestable);
  const [first, ...rest] = all;
  return first?.type === 'paragraph'
    ? { checked, spans: first.spans, children: rest }
    : { checked, spans: [], children: all };
}

/** Every target drops the spaces at the start of a line, unless they are no-break spaces. */
function withFixedIndents(spans: Span[]): Span[] {
  const fixed = (indent: string) => indent.replaceAll('\t', '    ').replaceAll(' ', '\u00a0');

  return spans.map((span, index) => {
    const indents = index === 0 ? /(?<=^|\n)[ \t]+/g : /(?<=\n)[ \t]+/g;
    return { ...span, text: span.text.replace(indents, fixed) };
  });
}

/** Neighbours of one style become one span, since Notion limits their number. */
function spansOf(nodes: Inline[]): Span[] {
  type Style = Omit<Span, 'text'>;
  const spans: Span[] = [];
  let lastStyle: Style | undefined;

  // Character references can spell what `printable` took out.
  const add = (words: string, style: Style) => {
    if (!words) return;

    const last = spans.at(-1);
    if (last && style === lastStyle) last.text += printable(words);
    else spans.push({ text: printable(words), ...style });
    lastStyle = style;
  };

  const visit = (node: Inline, style: Style): void => {
    if (node.type === 'text') return add(node.value, style);
    if (node.type === 'inlineCode') return add(node.value, { ...style, code: true });
    if (node.type === 'html') return add(gapFor(node.value, ' | '), style);
    if (!('children' in node)) return;

    const own =
      node.type === 'link'
        ? { href: new URL(node.url).href }
        : { [node.type === 'strong' ? 'bold' : node.type === 'emphasis' ? 'italic' : 'strike']: true };
    const inner = node.type === 'promptSyntax' ? style : { ...style, ...own };
    for (const child of node.children) visit(child, inner);
  };

  const plain = {};
  for (const node of nodes) visit(node, plain);
  return spans;
}
