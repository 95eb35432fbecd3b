import type { Block, Session, Subagent, ToolPart, Turn } from '../../model/session.ts';
import { blockAnchor, partText, subagentOf, turnAnchor, walkSession } from '../../model/walk.ts';

// Weights are roughly characters of HTML.
const limits = { pageWeight: 2_500_000, blockWeight: 700, bodiesOnPage: 400_000 };

/** The more tool output a session has, the less of each body its page shows. */
const bodyLimits = [30_000, 10_000, 4000, 2000];
const leastBodyLimit = 1000;

const partsOf = (block: Block): ToolPart[] => (block.type === 'tool' ? [...block.input, ...block.output] : []);

export function bodyLimitOf(session: Pick<Session, 'turns'>): number {
  const sizes = [...walkSession(session)].flatMap(({ block }) => partsOf(block).map((part) => partText(part).length));
  const shownUnder = (limit: number) => sizes.reduce((sum, size) => sum + Math.min(size, limit), 0);

  return bodyLimits.find((limit) => shownUnder(limit) <= limits.bodiesOnPage) ?? leastBodyLimit;
}

function weightOf(block: Block, bodyLimit: number): number {
  if (block.type === 'omitted') return 0;

  const isCut = (part: ToolPart) => 'text' in part && part.type !== 'markdown';
  const sizes = partsOf(block).map((part) => Math.min(partText(part).length, isCut(part) ? bodyLimit : Infinity));
  const words = 'text' in block ? block.text : (subagentOf(block)?.prompt ?? '');

  return sizes.reduce((sum, size) => sum + size, limits.blockWeight + words.length * 1.5);
}

/** A page's share of the turns. Blocks that other pages show are `omitted`, so that every anchor holds. */
export interface TurnPage {
  firstAnchor: string;
  turns: Turn[];
}

/** A block with part of its subagent's work. On later pages it is only the frame around that work. */
function withWork(block: Block, subagent: Subagent, blocks: Block[], continued: boolean): Block {
  const work = { ...subagent, blocks, prompt: continued ? null : subagent.prompt };
  if (block.type !== 'tool') return work;
  return continued ? { ...block, input: [], output: [], subagent: work } : { ...block, subagent: work };
}

/** Pages break between turns where they can, else between blocks, and else inside a subagent's work. */
export function paginate(turns: Turn[], bodyLimit: number): TurnPage[] {
  const firstAnchors = ['t1'];
  let weight = 0;

  const startsPage = (anchor: string, added: number, limit: number) => {
    const starts = weight > limit && added > 0;
    if (starts) firstAnchors.push(anchor);
    weight = (starts ? 0 : weight) + added;
    return starts;
  };

  /** The blocks for the current page, and for each page that they go on to start. */
  const split = (blocks: Block[], parentAnchor: string): Block[][] => {
    const shares: Block[][] = [[]];
    const skipTo = (index: number) => shares.push(new Array<Block>(index).fill({ type: 'omitted' }));

    for (const [index, block] of blocks.entries()) {
      const anchor = blockAnchor(parentAnchor, index);
      if (startsPage(anchor, weightOf(block, bodyLimit), limits.pageWeight)) skipTo(index);

      const subagent = subagentOf(block);
      const portions = subagent
        ? split(subagent.blocks, anchor).map((work, page) => withWork(block, subagent, work, page > 0))
        : [block];

      for (const [page, portion] of portions.entries()) {
        if (page > 0) skipTo(index);
        shares.at(-1)?.push(portion);
      }
    }

    return shares;
  };

  const pages: Turn[][] = [[]];

  for (const turn of turns) {
    const promptWeight = limits.blockWeight + ((turn.prompt?.text.length ?? 0) + (turn.notice?.text.length ?? 0)) * 1.5;
    if (startsPage(turnAnchor(turn), promptWeight, limits.pageWeight * 0.85)) pages.push([]);

    for (const [page, blocks] of split(turn.blocks, turnAnchor(turn)).entries()) {
      if (page > 0) pages.push([]);
      pages.at(-1)?.push(page > 0 ? { number: turn.number, prompt: null, blocks } : { ...turn, blocks });
    }
  }

  return firstAnchors.map((firstAnchor, index) => ({ firstAnchor, turns: pages[index] ?? [] }));
}
