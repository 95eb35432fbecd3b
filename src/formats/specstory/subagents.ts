import type { Block, Subagent, ToolCall } from '../../model/session.ts';

/** No id ties a subagent's messages to the call that started it, so they are matched by order and model. */
export interface Delegations {
  /** The latest run of calls whose subagents have not spoken yet. */
  waiting: ToolCall[];
  isRunOver: boolean;
  latest?: Subagent;
  latestByModel: Map<string, Subagent>;
}

export function noDelegations(): Delegations {
  return { waiting: [], isRunOver: false, latestByModel: new Map() };
}

/** Takes note of a block of the main conversation. */
export function noteBlock(delegations: Delegations, block: Block): void {
  const isTask = block.type === 'tool' && block.kind === 'task';

  if (isTask && delegations.isRunOver) delegations.waiting = [];
  if (isTask && block.outcome?.status !== 'failed') delegations.waiting.push(block);
  delegations.isRunOver = !isTask;
}

/** Starts a subagent under the call that waits for it, or else hands it to `place` as a block of its own. */
export function startSubagent(
  delegations: Delegations,
  prompt: string | null,
  place: (block: Block) => void,
): Subagent {
  const subagent: Subagent = { type: 'subagent', prompt, blocks: [] };
  const call = delegations.waiting.shift();

  if (call) call.subagent = subagent;
  else place(subagent);

  return (delegations.latest = subagent);
}

/** The subagent that a reply of this model comes from, if any has started. */
export function subagentFor({ latest, latestByModel }: Delegations, model: string | undefined): Subagent | undefined {
  if (!latest || !model) return latest;
  if (latest.model) return latestByModel.get(model) ?? latest;

  latest.model = model;
  latestByModel.set(model, latest);
  return latest;
}
