import { type ChangeObject, diffArrays } from 'diff';
import { linesOf } from './changes.ts';
import type { Session } from './session.ts';
import { printable } from './text.ts';
import { blockAnchor, turnAnchor } from './walk.ts';

// How two sessions' replies are paired and compared, for both the Compare page and `threadpress diff`.

/** A prompt, and all that the agent replied until the next one. */
export interface Exchange {
  /** The number of the prompt's turn. */
  number: number;
  prompt: string;
  replies: { anchor: string; text: string }[];
}

export type ExchangePair = [Exchange | undefined, Exchange | undefined];

// Comparing takes the square of this.
const maxEditLength = 3000;

/** How two lists differ. Past the limit, all of one is given as replaced by all of the other, which is still true. */
export function listChanges(before: string[], after: string[], timeout = Infinity): ChangeObject<string[]>[] {
  const whole = (value: string[], added: boolean) => ({ value, added, removed: !added, count: value.length });
  const changes = timeout > 0 ? diffArrays(before, after, { timeout, maxEditLength }) : undefined;
  return changes ?? [whole(before, false), whole(after, true)].filter(({ count }) => count > 0);
}

const promptKey = ({ prompt }: Exchange) => prompt.replace(/\s+/g, ' ').trim();

function exchangesOf({ turns }: Pick<Session, 'turns'>): Exchange[] {
  const exchanges: Exchange[] = [];

  for (const turn of turns) {
    const replies = turn.blocks.flatMap((block, index) =>
      block.type === 'text' && block.text.trim()
        ? { anchor: blockAnchor(turnAnchor(turn), index), text: block.text }
        : [],
    );
    const exchange = { number: turn.number, prompt: turn.prompt?.text ?? '', replies };
    const last = exchanges.at(-1);

    // What an agent says before any prompt goes with the first one, and a prompt that was sent again counts once.
    const isReplaced = last && (!last.prompt || (last.replies.length === 0 && promptKey(last) === promptKey(exchange)));
    if (last && !turn.prompt) last.replies = last.replies.concat(replies);
    else if (isReplaced) Object.assign(last, exchange, { replies: last.replies.concat(replies) });
    else exchanges.push(exchange);
  }

  return exchanges;
}

/** Exchanges with the same prompt are paired. Between those, the others that have replies are paired in order. */
export function pairExchanges(a: Pick<Session, 'turns'>, b: Pick<Session, 'turns'>): ExchangePair[] {
  const [first, second] = [exchangesOf(a), exchangesOf(b)];
  const isAnswered = (exchange: Exchange | undefined) => Boolean(exchange?.replies.length);
  const pairs: ExchangePair[] = [];

  function pairInOrder(left: Exchange[], right: Exchange[]): void {
    for (let index = 0; index < Math.max(left.length, right.length); index++) pairs.push([left[index], right[index]]);
  }

  let [left, right]: [Exchange[], Exchange[]] = [[], []];
  for (const { added, removed, count } of listChanges(first.map(promptKey), second.map(promptKey))) {
    if (removed) left = left.concat(first.splice(0, count).filter(isAnswered));
    else if (added) right = right.concat(second.splice(0, count).filter(isAnswered));
    else {
      pairInOrder(left, right);
      pairInOrder(first.splice(0, count), second.splice(0, count));
      [left, right] = [[], []];
    }
  }

  pairInOrder(left, right);
  return pairs.filter((pair) => pair.some(isAnswered));
}

/** The Markdown of an exchange's replies, with an empty line between two. */
export function replyLines(exchange: Exchange | undefined): string[] {
  return linesOf(exchange?.replies.map(({ text }) => printable(text).trimEnd()).join('\n\n') ?? '');
}
