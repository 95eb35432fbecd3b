import { printable } from '../model/text.ts';
import { parseMarkdown } from '../render/markdown/parse.ts';
import { type Inline, type Item as ProseItem, type Prose, textOf } from '../render/markdown/prose.ts';
import { parsePrompt } from '../render/markdown/typed.ts';
import { type Flow, type Item, nestable, paragraph, plainText, type Span } from './pieces.ts';

export const markdownPieces = (markdown: string) => prosePieces(parseMarkdown(printable(markdown)));
export const typedPieces = (prompt: string) => prosePieces(parsePrompt(printable(prompt)));

export function prosePieces(blocks: Prose[]): Flow[] {
  return blocks.flatMap((block): Flow | Flow[] => {
    switch (block.type) {
      case 'paragraph': {
        if (block.spacing === 'preformatted') return { type: 'code', text: textOf(block.children) };

        const spans = spansOf(block.children);
        return { type: 'paragraph', spans: block.spacing ? withFixedIndents(spans) : spans };
      }
      case 'html': {
        const spans = spansOf(block.children);
        return plainText(spans).trim() ? { type: 'paragraph', spans } : [];
      }
      case 'heading':
        // Levels 1 and 2 are the title and the turns.
        return { type: 'heading', level: block.depth <= 2 ? 3 : 4, spans: spansOf(block.children) };
      case 'quote':
        return { type: 'quote', children: prosePieces(block.children).flatMap(nestable) };
      case 'list':
        return { type: 'list', start: block.start, items: block.items.map(itemOf) };
      case 'table':
        return { type: 'table', rows: block.rows.map((row) => row.map((cell) => spansOf(cell))) };
      case 'rule':
        return block;
      case 'plain':
        return { type: 'code', text: block.text };
      case 'listing': {
        // A label that says more than a language, such as a path, becomes a caption.
        const caption = /^[\w+#-]{0,25}$/.test(block.label) ? [] : [paragraph({ text: block.label, code: true })];
        return [...caption, { type: 'code', text: block.text, language: block.label }];
      }
    }
  });
}

function itemOf({ checked, children }: ProseItem): Item {
  const all = prosePieces(children).flatMap(nestable);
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

/** No target takes HTML, so all that is left of a tag is the gap that it makes. */
function gapFor(tag: string): string {
  if (/^<\/t[dh]/.test(tag)) return ' | ';
  return /^<\/(tr|summary|details)/.test(tag) ? '\n' : '';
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
    if (node.type === 'text') return add(node.text, style);
    if (node.type === 'code') return add(node.text, { ...style, code: true });
    if (node.type === 'aside') return add(` (${node.text})`, style);
    if (node.type === 'tag') return add(gapFor(node.source), style);

    const own = node.type === 'link' ? { href: new URL(node.href).href } : { [node.type]: true };
    const inner = node.type === 'typed' ? style : { ...style, ...own };
    for (const child of node.children) visit(child, inner);
  };

  const plain = {};
  for (const node of nodes) visit(node, plain);
  return spans;
}
