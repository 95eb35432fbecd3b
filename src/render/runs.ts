import type { Block, ToolKind } from '../model/session.ts';
import type { PlacedBlock } from '../model/walk.ts';
import { h, type Content } from './tree.ts';
import { counted } from './words.ts';

/** A long run of steps shows this many, and folds the others. */
const shownSteps = 3;

// A call that holds a subagent's work is too much to hide behind a count.
const isStep = (block: Block) => block.type === 'thinking' || (block.type === 'tool' && !block.subagent);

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
export function renderRunLine(run: PlacedBlock[]): Content {
  const kinds = run.map(({ block }) => (block.type === 'tool' ? block.kind : 'thinking'));
  const failures = run.filter(({ block }) => block.type === 'tool' && block.outcome?.status === 'failed').length;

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
    failures > 0 && [' ', h('span', { className: 'result failed', dataIcon: 'close' }, `${failures} failed`)],
  );
}
