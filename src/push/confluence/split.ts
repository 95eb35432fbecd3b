import { type Edition, toStorage } from '../../export/writers/confluence.ts';
import { jsonBytes, inBatches } from '../../export/batches.ts';
import type { MarkdownBlock } from '../../markdown/tree.ts';
import type { DocumentBlock } from '../../export/document/nodes.ts';
import { slices } from '../../model/text.ts';

const most = { codeCharacters: 100_000, foldBytes: 500_000 };

/** Storage XML in units between which a page may end. Code and folds that would not fit a page are divided. */
export function unitsOf(blocks: DocumentBlock[], edition: Edition): string[] {
  return blocks.flatMap(divided).map((block) => toStorage([block], edition));
}

function divided(block: DocumentBlock): DocumentBlock[] {
  if (block.type !== 'fold') return dividedCode(block);

  const groups = inBatches(block.children.flatMap(dividedCode), [[jsonBytes, most.foldBytes]]);
  return groups.map((children, index) => ({ ...block, children, ...(index > 0 && { title: '(continued)' }) }));
}

function dividedCode(block: MarkdownBlock): MarkdownBlock[] {
  if (block.type !== 'code' || block.value.length <= most.codeCharacters) return [block];
  return slices(block.value, most.codeCharacters).map((value) => ({ ...block, value }));
}
