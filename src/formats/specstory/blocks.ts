import type { Block } from '../../model/session.ts';
import { trimBlankLines } from '../user-text.ts';
import { readTaggedCall, readUntaggedCall } from './calls.ts';
import { fenceAfter } from '../scanning.ts';
import type { Message, Piece } from './messages.ts';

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

function thoughtAt(text: string, start: number): { thought: string; end: number } | undefined {
  for (const { opener, closer } of thoughtForms) {
    opener.lastIndex = start;
    if (!opener.test(text)) continue;

    closer.lastIndex = opener.lastIndex;
    const closed = closer.exec(text);
    return { thought: text.slice(opener.lastIndex, closed?.index), end: closed ? closer.lastIndex : text.length };
  }

  return undefined;
}

const statusNote = /^(?:Cancelled|(?:Error calling tool|The string to replace was not found|The model provided an).*)$/;

function* proseBlocks(untrimmed: string, message: Message): Generator<Block> {
  const text = trimBlankLines(untrimmed);
  if (text === '' || text === '<no message>') return;

  const call = readUntaggedCall(text, message.writer);
  const model = realModel(message);

  if (call) yield call;
  else if (statusNote.test(text)) yield { type: 'notice', kind: text === 'Cancelled' ? 'status' : 'error', text };
  else yield { type: 'text', text, ...(model && { model }) };
}

function* thoughtsAndProse(text: string, message: Message): Generator<Block> {
  let taken = 0;
  let fence = '';

  // The output of an untagged call may hold anything.
  const lines = /^\s*Tool use: \*\*/.test(text) ? [] : text.matchAll(/(?<=^|\n)(?:<think>| {0,3}(?:```|~~~).*)/g);

  for (const { 0: line, index } of lines) {
    if (index < taken) continue;

    const found = fence ? undefined : thoughtAt(text, index);
    if (!found) {
      fence = fenceAfter(line, fence);
      continue;
    }

    yield* proseBlocks(text.slice(taken, index), message);
    if (found.thought.trim()) yield { type: 'thinking', text: trimBlankLines(found.thought) };
    taken = found.end;
  }

  yield* proseBlocks(text.slice(taken), message);
}

export function realModel({ model }: Message): string | undefined {
  return model === 'default' || model === '<synthetic>' ? undefined : model;
}

/** The Cursor editor follows each call with an empty copy of it, in joined tags. */
function isEcho(piece: Piece, previous: Piece | undefined): boolean {
  const isEmpty = /^<details>\s*<summary>Tool use: \*\*[\w.-]*\*\*<\/summary>\s*<\/details>$/.test(piece.text);
  return isEmpty && previous?.tool === piece.tool && !previous?.text.startsWith('<details>');
}

/** The blocks of an agent's message. */
export function* blocksOf(message: Message): Generator<Block> {
  const { pieces, writer } = message;

  for (const [index, piece] of pieces.entries()) {
    const [previous, next] = [pieces[index - 1], pieces[index + 1]];

    if (piece.tool === undefined) {
      if (isStrayResult(piece, previous) || isCancellation(piece, next)) continue;
      for (const chunk of writer === 'cli' ? [piece.text] : splitAtRules(piece.text)) {
        yield* thoughtsAndProse(chunk, message);
      }
    } else if (!isEcho(piece, previous)) {
      const call = readTaggedCall(piece.tool, piece.text, next && isStrayResult(next, piece) ? next.text : '');
      yield previous && isCancellation(previous, piece) ? { ...call, outcome: { status: 'cancelled' } } : call;
    }
  }
}

/** One version wrote a call's result straight after its closing tag. */
function isStrayResult(piece: Piece, previous: Piece | undefined): boolean {
  return piece.tool === undefined && previous?.tool !== undefined && /^[ \t]*\n```/.test(piece.text);
}

function isCancellation(piece: Piece, next: Piece | undefined): boolean {
  return piece.tool === undefined && next?.tool !== undefined && piece.text.trim() === 'Cancelled';
}
