import { omit } from '../archive/omit.ts';
import { stripColours } from '../model/colours.ts';
import type { Block, Session, ToolPart, Turn } from '../model/session.ts';
import { firstSlice } from '../model/text.ts';
import { blockAnchor, partText, subagentOf, turnAnchor, walkSession } from '../model/walk.ts';
import { counted } from '../render/words.ts';
import { SessionFailure } from './errors.ts';
import { type Detail, type Selection, spellRanges } from './selection.ts';

/** What every target starts from. */
export interface Excerpt {
  session: Session;
  permalink: string;
  /** A sentence for each kind of thing that was left out. With none, the session is whole. */
  notes: string[];
}

/** Turns keep their numbers and blocks their places, so links to the site still hold. */
export function excerptOf(whole: Session, permalink: string, { turns, detail, maxOutput }: Selection = {}): Excerpt {
  const isChosen = ({ number }: Turn) => turns?.some(([first, last]) => first <= number && number <= last) ?? true;
  const chosen = { ...whole, turns: whole.turns.filter(isChosen) };
  const notes: string[] = [];

  if (turns && chosen.turns.length < whole.turns.length) {
    const total = counted(whole.turns.length, 'turn');
    if (chosen.turns.length === 0)
      throw new SessionFailure(`Session ${whole.id} has ${total}, none of them in --turns.`);
    notes.push(`Of ${total}, this holds only ${spellRanges(turns)}.`);
  }

  const level = levels[detail ?? 'full'];
  const narrowed = level.narrow(chosen);
  if (weightOf(narrowed) < weightOf(chosen)) notes.push(level.note);

  let cuts = 0;
  const session = mapBlocks(narrowed, (block, anchor) => {
    if (block.type !== 'tool' || maxOutput === undefined) return block;

    const output = cutShort(block.output, maxOutput, `${permalink}#${anchor}`);
    if (output !== block.output) cuts += 1;
    return { ...block, output };
  });
  if (cuts > 0) notes.push(`The output of ${counted(cuts, 'tool call')} is cut short.`);

  return { session, permalink, notes };
}

const levels: Record<Detail, { note: string; narrow(session: Session): Session }> = {
  full: { note: '', narrow: (session) => session },
  'no-output': {
    note: 'Tool output is left out.',
    narrow: (session) => omit(session, { thinking: true, toolOutput: false, images: true }),
  },
  conversation: {
    note: 'This is the conversation only: thinking, tool calls and notices are left out.',
    narrow: (session) =>
      mapBlocks(session, (block) => (block.type === 'text' || block.type === 'image' ? block : { type: 'omitted' })),
  },
};

/** Falls whenever a block or an output is left out. */
function weightOf(session: Session): number {
  let weight = 0;
  for (const { block } of walkSession(session)) {
    if (block.type !== 'omitted') weight += 1 + (block.type === 'tool' ? block.output.length : 0);
    if (block.type === 'notice' && block.text) weight += 1;
  }
  return weight;
}

function mapBlocks(session: Session, change: (block: Block, anchor: string) => Block): Session {
  const changeAll = (blocks: Block[], parent: string): Block[] =>
    blocks.map((original, index) => {
      const anchor = blockAnchor(parent, index);
      const block = change(original, anchor);
      const subagent = subagentOf(block);
      if (!subagent) return block;

      const changed = { ...subagent, blocks: changeAll(subagent.blocks, anchor) };
      return block.type === 'tool' ? { ...block, subagent: changed } : changed;
    });

  const turns = session.turns.map((turn) => ({ ...turn, blocks: changeAll(turn.blocks, turnAnchor(turn)) }));
  return { ...session, turns };
}

/** The same array if it fits. Otherwise its head, and a note that links to the rest. */
function cutShort(output: ToolPart[], most: number, link: string): ToolPart[] {
  const textOf = (part: ToolPart) => stripColours(partText(part));
  const lengthOf = (parts: ToolPart[]) => parts.reduce((sum, part) => sum + textOf(part).length, 0);
  if (lengthOf(output) <= most) return output;

  const kept: ToolPart[] = [];
  let room = most;

  for (const part of output) {
    const text = textOf(part);
    if (text.length > room) {
      const head = room > 1 ? firstSlice(text, room) : undefined;
      if (head) kept.push('text' in part ? { ...part, text: head } : { type: 'plain', text: head });
      break;
    }

    kept.push(part);
    room -= text.length;
  }

  const rest = counted(lengthOf(output) - lengthOf(kept), 'more character');
  return [...kept, { type: 'markdown', text: `Cut short: [${rest} on the site](${link}).` }];
}
