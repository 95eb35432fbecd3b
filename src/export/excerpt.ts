import { omit } from '../archive/omit.ts';
import { titleOf } from '../archive/titles.ts';
import { firstSlice, stripColours } from '../model/text.ts';
import { type Block, emptySession, type Session, type ToolCall, type ToolPart, type Turn } from '../model/session.ts';
import type { TurnRange } from '../model/turn-ranges.ts';
import { blockAnchor, partText, subagentOf, turnAnchor } from '../model/walk.ts';
import { countRedactions } from '../redact/markers.ts';
import { counted } from '../render/words.ts';
import { anonymise } from './anonymise.ts';
import { type Detail, formatRanges, includesTurn, type Selection, SessionFailure } from './selection.ts';

/** What every export starts from. It holds nothing that the selection leaves out. */
export interface Excerpt {
  session: Session;
  /** Null in an anonymous export. */
  permalink: string | null;
  /** The session's folder from the project's root, which the paths of changed files start at. */
  subfolder?: string;
  /** A sentence for each kind of thing that was left out. With none, the session is whole. */
  notes: string[];
  /** In how many places redaction removed something from what is left. One value may have stood in several. */
  redactions: number;
}

/** Turns keep their numbers and blocks their places, so links to the site still hold. */
export function excerptOf(whole: Session, link: string, selection: Selection = {}, subfolder?: string): Excerpt {
  const { turns, detail = 'full', maxOutput, anonymous } = selection;
  const permalink = anonymous ? null : link;
  const notes: string[] = [];
  let session = whole;

  const chosen = whole.turns.filter(({ number }) => includesTurn(turns, number));
  const hasAllTurns = chosen.length === whole.turns.length;

  if (turns && !hasAllTurns) {
    const total = counted(whole.turns.length, 'turn');
    if (chosen.length === 0) throw new SessionFailure(`Session ${whole.id} has ${total}, and none of them was chosen.`);

    session = withOnlyTurns(whole, chosen);
    const end = chosen.at(-1)?.number ?? 0;
    const held = turns
      .filter(([first]) => first <= end)
      .map(([first, last]): TurnRange => [first, Math.min(last, end)]);
    notes.push(`Of ${total}, this holds only ${formatRanges(held)}.`);
  }

  if (detail !== 'full') {
    // Pull requests are read from tool output.
    const { pullRequestUrls, ...narrowed } = levels[detail].narrow(session);
    if (pullRequestUrls || !isSame(narrowed.turns, session.turns)) {
      session = narrowed;
      notes.push(levels[detail].note);
    }
  }

  if (anonymous) {
    session = anonymise(session, whole, link);
    notes.push('This is anonymous: author, project, branch, folder, permalink and images are left out.');
  }

  // Titles and output are cut after `anonymise`, which would not find half a name.
  const isDerived = () => whole.title.includes('…') || whole.title === derivedTitle(whole);
  const mayQuoteTheRest = !hasAllTurns || (session !== whole && isDerived());
  if (mayQuoteTheRest) session = { ...session, title: derivedTitle(session) };
  if (maxOutput !== undefined) session = withShortOutput(session, maxOutput, permalink, notes);

  const redactions = countRedactions(session).reduce((sum, { count }) => sum + count, 0);
  return { session, permalink, notes, redactions, ...(subfolder && !anonymous && { subfolder }) };
}

/** Questions and plans are addressed to the person, so every level of detail shows them. */
export function isConversation({ kind }: ToolCall): boolean {
  return kind === 'question' || kind === 'approval';
}

const derivedTitle = (session: Session) => titleOf({ ...session, title: '' });

/** Only fields that say where and when are kept, so that a field which is added later cannot quote another turn. */
function withOnlyTurns(whole: Session, turns: Turn[]): Session {
  const { id, format, provider, models, startedAt, endedAt, project, author, branch, tags } = whole;
  const { agentId, zoneUnknown, cwd, cwdInferred, repositoryUrl } = whole;

  return {
    ...emptySession(id, format),
    ...{ provider, models, startedAt, endedAt, project, author, branch, tags, turns },
    ...(agentId && { agentId }),
    ...(zoneUnknown && { zoneUnknown }),
    ...(cwd && { cwd }),
    ...(cwdInferred && { cwdInferred }),
    ...(repositoryUrl && { repositoryUrl }),
  };
}

const withoutOutput = (session: Session) => omit(session, { thinking: true, toolOutput: false, images: true });

const levels: Record<Exclude<Detail, 'full'>, { note: string; narrow(session: Session): Session }> = {
  'no-output': { note: 'Tool output is left out.', narrow: withoutOutput },
  conversation: {
    note: 'This is the conversation only: thinking, tool calls and notices are left out.',
    narrow(session) {
      const isKept = (block: Block) =>
        block.type === 'text' || block.type === 'image' || (block.type === 'tool' && isConversation(block));

      const turns = withoutOutput(session).turns.map(({ notice, ...turn }) => ({
        ...turn,
        blocks: turn.blocks.map((block): Block => (isKept(block) ? block : { type: 'omitted' })),
      }));
      return { ...session, turns };
    },
  },
};

/** Whether two values of plain data are equal, whatever the order of their keys. */
function isSame(first: unknown, second: unknown): boolean {
  if (first === second) return true;
  if (!first || !second || typeof first !== 'object' || typeof second !== 'object') return false;

  const keys = Object.keys({ ...first, ...second });
  return keys.every((key) => isSame(Reflect.get(first, key), Reflect.get(second, key)));
}

/** Adds a note if it cuts anything. */
function withShortOutput(session: Session, most: number, permalink: string | null, notes: string[]): Session {
  let cuts = 0;

  const shorten = (blocks: Block[], parent: string): Block[] =>
    blocks.map((block, index) => {
      const anchor = blockAnchor(parent, index);
      const inner = subagentOf(block);
      const subagent = inner && { ...inner, blocks: shorten(inner.blocks, anchor) };
      if (block.type !== 'tool' || isConversation(block))
        return block.type === 'subagent' && subagent ? subagent : block;

      const output = cutShort(block.output, most, permalink && `${permalink}#${anchor}`);
      if (output !== block.output) cuts += 1;
      return { ...block, output, ...(subagent && { subagent }) };
    });

  const turns = session.turns.map((turn) => ({ ...turn, blocks: shorten(turn.blocks, turnAnchor(turn)) }));
  if (cuts > 0) notes.push(`The output of ${counted(cuts, 'tool call')} is cut short.`);
  return { ...session, turns };
}

/** The same array if it fits. Otherwise its head, and a note that links to the rest. */
function cutShort(output: ToolPart[], most: number, link: string | null): ToolPart[] {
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
  return [...kept, { type: 'markdown', text: `Cut short: ${link ? `[${rest} on the site](${link})` : rest}.` }];
}
