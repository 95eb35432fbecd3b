import type { List, Paragraph } from 'mdast';
import { clipped, headOf } from '../model/text.ts';
import { parseMarkdown } from './parse.ts';
import { plainLine, textOfBlock } from './plain-text.ts';
import { type MarkdownBlock, paragraph, text, textOf } from './tree.ts';

const most = { characters: 320, blocks: 3, items: 4 };

/** The first paragraphs and lists of a reply. */
export function openingOf(reply: string): MarkdownBlock[] {
  const blocks = parseMarkdown(headOf(reply, most.characters * 10));
  const opening: MarkdownBlock[] = [];
  const orElse = (words: string) =>
    opening.length > 0 ? opening : [paragraph([text(clipped(words, most.characters))])];
  let length = 0;

  for (const [index, whole] of blocks.entries()) {
    const isProse = whole.type === 'paragraph' && whole.data?.layout !== 'html';
    if (isProse ? isTitle(whole) && index < blocks.length - 1 : whole.type !== 'list') continue;

    const block = whole.type === 'list' ? shortened(whole) : whole;
    const words = textOfBlock(block);
    length += words.length;
    if (length > most.characters * 2) return orElse(words);

    const leadsOn = /[:：]$/.test(words);
    if (opening.push(block) === most.blocks || (!leadsOn && length > most.characters / 3)) break;
  }

  return opening.length > 0 || !reply ? opening : orElse(plainLine(reply, most.characters * 4));
}

function isTitle({ children }: Paragraph): boolean {
  return children[0]?.type === 'strong' && /^:?$/.test(textOf(children.slice(1)));
}

/** A list's first items, without the lists below them. An ellipsis stands for what is left out. */
function shortened(list: List): List {
  const children = list.children.slice(0, most.items).map((item, index) => {
    const [first] = item.children;
    const hasMore = item.children.length > 1 || (index === most.items - 1 && list.children.length > most.items);
    const words = first?.type === 'paragraph' ? first.children : [text('…')];
    return { ...item, children: [paragraph([...words, text(hasMore ? ' …' : '')])] };
  });

  return { ...list, children };
}
