import { clipped, headOf } from '../../model/text.ts';
import { excerpt } from '../words.ts';
import { parseMarkdown } from './parse.ts';
import { type Prose, text, textOf } from './prose.ts';

const most = { characters: 320, blocks: 3, items: 4 };

const paragraph = (words: string): Prose => ({ type: 'paragraph', children: [text(words)] });

function wordsOf(block: Prose): string {
  if (block.type === 'paragraph') return textOf(block.children);
  if (block.type === 'list') return block.items.flatMap((item) => item.children.map(wordsOf)).join(' ');
  return 'text' in block ? block.text : '';
}

/** A list's first items, without the lists below them. An ellipsis stands for what is left out. */
function shortened(block: Prose): Prose {
  if (block.type !== 'list') return block;

  const items = block.items.slice(0, most.items).map((item, index) => {
    const [first] = item.children;
    const hasMore = item.children.length > 1 || (index === most.items - 1 && block.items.length > most.items);
    const words = first?.type === 'paragraph' ? first.children : [text('…')];
    return { ...item, children: [{ type: 'paragraph' as const, children: [...words, text(hasMore ? ' …' : '')] }] };
  });
  return { ...block, items };
}

const isTitle = (block: Prose) =>
  block.type === 'paragraph' && block.children[0]?.type === 'bold' && /^:?$/.test(textOf(block.children.slice(1)));

/** The first paragraphs and lists of a reply. */
export function openingOf(reply: string): Prose[] {
  const blocks = parseMarkdown(headOf(reply, most.characters * 10));
  const opening: Prose[] = [];
  let length = 0;

  for (const [index, whole] of blocks.entries()) {
    if ((whole.type !== 'paragraph' && whole.type !== 'list') || (isTitle(whole) && index < blocks.length - 1))
      continue;

    const block = shortened(whole);
    const words = wordsOf(block);
    length += words.length;
    if (length > most.characters * 2)
      return opening.length > 0 ? opening : [paragraph(clipped(words, most.characters))];

    const leadsOn = /[:：]$/.test(words);
    if (opening.push(block) === most.blocks || (!leadsOn && length > most.characters / 3)) break;
  }

  return opening.length > 0 || !reply ? opening : [paragraph(excerpt(reply, most.characters))];
}
