import type { List } from 'mdast';
import { clipped, headOf } from '../model/text.ts';
import { parseMarkdown } from './parse.ts';
import { textOfBlock } from './plain-text.ts';
import { type MarkdownBlock, paragraph, text, textOf } from './tree.ts';

const most = { characters: 320, blocks: 5, items: 4, lines: 6 };

const ellipsis = () => paragraph([text('…')]);

/** The first blocks of a reply, in their order and of every kind. An ellipsis stands wherever something is left out. */
export function openingOf(reply: string): MarkdownBlock[] {
  const head = headOf(reply, most.characters * 10);
  const blocks = parseMarkdown(head).filter(({ type }) => type !== 'thematicBreak');
  const opening: MarkdownBlock[] = [];
  let length = 0;

  for (const [index, whole] of blocks.entries()) {
    const shown = shortened(whole);
    opening.push(...shown);
    length += shown.reduce((sum, block) => sum + textOfBlock(block).length, 0);

    const hasEnough = length > most.characters / 3 && !leadsOn(whole);
    if (hasEnough || index + 1 === most.blocks) {
      const hasMore = index + 1 < blocks.length || head !== reply;
      return hasMore ? withEllipsis(opening) : opening;
    }
  }

  return opening;
}

/** The start of a reply as one line of at most `length` characters. An ellipsis stands for a listing or a table. */
export function openingLine(reply: string, length: number): string {
  const blocks = parseMarkdown(headOf(reply, length * 8));
  const isProse = ({ type }: MarkdownBlock) => type !== 'code' && type !== 'table';
  const hasProse = blocks.some((block) => isProse(block) && textOfBlock(block));

  const words = blocks.map((block, index) => {
    const own = block.type === 'paragraph' ? textOf(block.children, false) : textOfBlock(block);
    if (hasProse && !isProse(block) && (block.type === 'table' || own.length > length / 2)) return '…';
    return isTitle(block) && index < blocks.length - 1 ? own.replace(/[\p{L}\p{N}]$/u, '$&:') : own;
  });

  return clipped(words.join(' ').replace(/…(\s*…)+/g, '…'), length);
}

function isTitle(block: MarkdownBlock): boolean {
  if (block.type !== 'paragraph') return block.type === 'heading';
  return block.children[0]?.type === 'strong' && /^:?$/.test(textOf(block.children.slice(1)));
}

const leadsOn = (block: MarkdownBlock) => isTitle(block) || /[:：]$/.test(textOfBlock(block));

function withEllipsis(blocks: MarkdownBlock[]): MarkdownBlock[] {
  const last = blocks.at(-1);
  if (!last || textOfBlock(last).endsWith('…')) return blocks;
  if (last.type !== 'paragraph') return [...blocks, ellipsis()];
  return blocks.with(-1, { ...last, children: [...last.children, text(' …')] });
}

function shortened(block: MarkdownBlock): MarkdownBlock[] {
  switch (block.type) {
    case 'heading':
      return [paragraph([{ type: 'strong', children: block.children }])];

    case 'list':
      return [shortenedList(block)];

    case 'table': {
      const rows = block.children.slice(0, most.items + 1);
      return rows.length < block.children.length ? [{ ...block, children: rows }, ellipsis()] : [block];
    }

    case 'code': {
      const head = headOf(block.value, most.characters * 2)
        .split('\n', most.lines)
        .join('\n');
      return [head === block.value ? block : { ...block, value: `${head}\n…` }];
    }

    default: {
      const words = textOfBlock(block);
      const isWhole =
        words.length <= most.characters * 2 && !(block.type === 'paragraph' && block.data?.layout === 'html');
      return [isWhole ? block : paragraph([text(clipped(words, most.characters))])];
    }
  }
}

/** A list's first items, without the lists below them. */
function shortenedList(list: List): List {
  const children = list.children.slice(0, most.items).map((item, index) => {
    const [first] = item.children;
    const hasMore = item.children.length > 1 || (index === most.items - 1 && list.children.length > most.items);
    const [words = ellipsis()] = first?.type === 'paragraph' ? shortened(first) : [];
    return { ...item, children: hasMore ? withEllipsis([words]) : [words] };
  });

  return { ...list, children };
}
