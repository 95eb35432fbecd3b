import type { Block, ToolKind } from '../model/session.ts';
import type { PlacedBlock } from '../model/walk.ts';
import { isExchange } from './tools/exchange.ts';
import { renderFailure } from './tools/line.ts';
import { h, type HtmlContent } from './tree.ts';
import { counted } from './words.ts';

/** A long run of steps shows this many, and folds the others. */
const shownSteps = 3;

// A subagent's work, or a question to the person, is too much to hide behind a count.
const isStep = (block: Block) =>
  block.type === 'thinking' || (block.type === 'tool' && !block.subagent && !isExchange(block));

/** Each block by itself, except for those that fold into one line together. */
export function groupSteps(blocks: PlacedBlock[]): (PlacedBlock | PlacedBlock[])[] {
  const runs: PlacedBlock[][] = [];

  for (const placed of blocks) {
    const run = runs.at(-1);
    if (run?.[0] && isStep(run[0].block) && isStep(placed.block)) run.push(placed);
    else runs.push([placed]);
  }

  return runs.flatMap((run) =>
    run.length < shownSteps * 2 ? run : [...run.slice(0, shownSteps), run.slice(shownSteps)],
  );
}

const nouns: Record<ToolKind | 'thinking', [one: string, many?: string]> = {
  edit: ['edit'],
  question: ['question'],
  approval: ['plan'],
  write: ['file written', 'files written'],
  shell: ['command'],
  read: ['read'],
  search: ['search', 'searches'],
  web: ['web request'],
  task: ['task'],
  plan: ['plan update'],
  other: ['other call'],
  thinking: ['thought'],
};

/** Such as `6 more steps  4 reads, 2 searches`. */
export function renderRunLine(run: PlacedBlock[]): HtmlContent {
  const kinds = run.map(({ block }) => (block.type === 'tool' ? block.kind : 'thinking'));
  const setbacks = (['failed', 'refused'] as const).map((status) => {
    const { length } = run.filter(({ block }) => block.type === 'tool' && block.outcome?.status === status);
    return length > 0 && [' ', renderFailure({ status }, length)];
  });

  const tally = Object.entries(nouns).flatMap(([kind, noun]) => {
    const count = kinds.filter((other) => other === kind).length;
    return count > 0 ? counted(count, ...noun) : [];
  });

  return h(
    'summary',
    { dataIcon: 'steps' },
    h('b', {}, counted(run.length, 'more step')),
    ' ',
    h('span', { className: 'subject' }, tally.join(', ')),
    setbacks,
  );
}
