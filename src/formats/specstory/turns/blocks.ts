import type { Block } from '../../../model/session.ts';
import { withoutDirectives } from '../../codex/directives.ts';
import { trimBlankLines } from '../../user-text.ts';
import { readImportedCall, readTaggedCall, readUntaggedCall } from '../calls/index.ts';
import { fenceAfter, matchesAt } from '../../scanning.ts';
import type { Message, MessageSegment } from '../file/messages.ts';
import type { Moves } from './moves.ts';

const startsBlock = /^(?:<think>|<details|Read file: |Tool use: |```bash)/;

/** The extension's blocks. A rule inside a thought or a fence is content, unless that was plainly left open. */
function splitAtRules(text: string): string[] {
  const lines = text.split('\n');
  const chunks: string[] = [];
  const lastThoughtEnd = lines.findLastIndex((line) => line.includes('</think>'));
  let start = 0;
  let fence = '';
  let isThinking = false;

  for (const [index, line] of lines.entries()) {
    if (isThinking || (!fence && line.startsWith('<think>'))) {
      isThinking = index < lastThoughtEnd && !line.includes('</think>');
      continue;
    }

    fence = fenceAfter(line, fence);
    if (line.trimEnd() !== '---' || lines[index - 1]?.trim() || lines[index + 1]?.trim()) continue;
    if (fence && !startsBlock.test(lines[index + 2] ?? '')) continue;

    chunks.push(lines.slice(start, index).join('\n'));
    start = index + 1;
    fence = '';
  }

  return [...chunks, lines.slice(start).join('\n')];
}

const thoughtForms = [
  {
    opener: /<think><details>(?:\s*<summary>Thought Process<\/summary>)?/y,
    // A thought may quote its own closing tags, but seldom at the end of a line.
    closer: /<\/details>\s{0,20}<\/think>(?=[ \t]*(?:\n|$))/g,
  },
  { opener: /<think>/y, closer: /<\/think>/g },
  { opener: /```thinking[ \t]*\n/y, closer: /\n```(?=[ \t]*(?:\n|$))/g },
];

interface Thought {
  text: string;
  end: number;
  /** Where a closing tag that the thought only quotes would have ended it. */
  firstEnd: number;
}

const maxQuotedClosers = 8;

/**
 * A thought ends at the first closing tag that is outside its fences, or at a later one that no opening tag accounts
 * for. If a fence is left open, it ends at the first of all.
 */
function closersOf(text: string, start: number, pattern: RegExp): [first?: RegExpExecArray, last?: RegExpExecArray] {
  pattern.lastIndex = start;
  const first = pattern.exec(text) ?? undefined;
  let last: RegExpExecArray | undefined;
  let fence = '';

  if (!first || !first[0].includes('</details>')) return first ? [first, first] : [];

  for (let closer: RegExpExecArray | null = first, count = 0; closer && count < maxQuotedClosers; count++) {
    const next = pattern.exec(text);
    if (closer === first && !next) break;

    const between = text.slice(start, closer.index);
    if (last && between.includes('<think>')) break;

    fence = between.split('\n').reduce((open, line) => fenceAfter(line, open), fence);
    if (!fence && (!last || between.endsWith('\n'))) last = closer;
    start = closer.index;
    closer = next;
  }

  return [first, last ?? first];
}

function thoughtAt(text: string, start: number): Thought | undefined {
  const form = thoughtForms.find(({ opener }) => matchesAt(opener, text, start));
  if (!form) return undefined;

  const [first, last] = closersOf(text, form.opener.lastIndex, form.closer);
  const endOf = (closer?: RegExpExecArray) => (closer ? closer.index + closer[0].length : text.length);
  return { text: text.slice(form.opener.lastIndex, last?.index), end: endOf(last), firstEnd: endOf(first) };
}

const statusNote = /^(?:Cancelled|(?:Error calling tool|The string to replace was not found|The model provided an).*)$/;

function* proseBlocks(untrimmed: string, message: Message): Generator<Block> {
  const text = trimBlankLines(untrimmed);
  if (text === '' || text === '<no message>') return;

  const call = readUntaggedCall(text, message.writer);
  const model = realModel(message);

  if (call) yield call;
  else if (statusNote.test(text)) yield { type: 'notice', kind: text === 'Cancelled' ? 'status' : 'error', text };
  else yield { type: 'text', text: withoutDirectives(text), ...(model && { model }) };
}

function* thoughtsAndProse(text: string, message: Message, moves: Moves): Generator<Block> {
  let taken = 0;
  let fence = '';

  // The output of an untagged call may hold anything.
  const mayThink = text.includes('think') && !/^\s*Tool use: \*\*/.test(text);
  const lines = mayThink ? text.matchAll(/(?<=^|\n)(?:<think>| {0,3}(?:```|~~~).*)/g) : [];

  for (const { 0: line, index } of lines) {
    if (index < taken) continue;

    const found = fence ? undefined : thoughtAt(text, index);
    if (!found) {
      fence = fenceAfter(line, fence);
      continue;
    }

    yield* proseBlocks(text.slice(taken, index), message);
    const thinking: Block = { type: 'thinking', text: trimBlankLines(found.text) };
    if (thinking.text) yield thinking;
    taken = found.end;

    // What follows a quoted closing tag has a block's anchor, as a reply would.
    if (found.firstEnd < found.end && !text.slice(taken).trim()) {
      const place: Block = { type: 'omitted' };
      moves.set(place, thinking);
      yield place;
    }
  }

  yield* proseBlocks(text.slice(taken), message);
}

export function realModel({ model }: Message): string | undefined {
  return model === 'default' || model === '<synthetic>' ? undefined : model;
}

/** The Cursor editor follows each call with an empty copy of it, in joined tags. */
function isEcho(segment: MessageSegment, previous: MessageSegment | undefined): boolean {
  const isEmpty = /^<details>\s*<summary>Tool use: \*\*[\w.-]*\*\*<\/summary>\s*<\/details>$/.test(segment.text);
  return isEmpty && previous?.tool === segment.tool && !previous?.text.startsWith('<details>');
}

/** The blocks of an agent's message. */
export function* blocksOf(message: Message, moves: Moves): Generator<Block> {
  const { segments, writer } = message;

  for (const [index, segment] of segments.entries()) {
    const [previous, next] = [segments[index - 1], segments[index + 1]];

    if (segment.tool === undefined) {
      if (isStrayResult(segment, previous) || isCancellation(segment, next)) continue;
      for (const chunk of writer === 'cli' ? [segment.text] : splitAtRules(segment.text)) {
        yield* thoughtsAndProse(chunk, message, moves);
      }
    } else if (!isEcho(segment, previous)) {
      const call = readTaggedCall(segment.tool, segment.text, next && isStrayResult(next, segment) ? next.text : '');
      yield previous && isCancellation(previous, segment) ? { ...call, outcome: { status: 'cancelled' } } : call;
    }
  }
}

/** `specstory resume` hands another agent the earlier calls as the text of replies, output included. */
export function* importedBlocksOf(message: Message, moves: Moves): Generator<Block> {
  for (const block of blocksOf(message, moves)) yield (block.type === 'text' && readImportedCall(block.text)) || block;
}

/** One version wrote a call's result straight after its closing tag. */
function isStrayResult(segment: MessageSegment, previous: MessageSegment | undefined): boolean {
  return segment.tool === undefined && previous?.tool !== undefined && /^[ \t]*\n```/.test(segment.text);
}

function isCancellation(segment: MessageSegment, next: MessageSegment | undefined): boolean {
  return segment.tool === undefined && next?.tool !== undefined && segment.text.trim() === 'Cancelled';
}
