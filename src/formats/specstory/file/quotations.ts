import { fenceAfter } from '../../scanning.ts';
import type { Message, MessageSegment } from './messages.ts';

/** A message, and those after it whose headers it only quotes. */
export interface Quotation {
  /** The message and its quoted ones, as their headers divide them. */
  parts: [Message, ...Message[]];
  /** The same text as one message. */
  whole: Message;
}

const maxQuotedHeaders = 40;

const sessionComment = /^<!-- .{1,80} Session .*-->$/m;
const quoteOpening = /(?:```(?:markdown|md)(?:\n[^`]*)?|```text|:\s*```|-->)$/;

const fenceLines = ({ tool, text }: MessageSegment) =>
  tool ? [] : (text.match(/^ {0,3}(?:`{3,}|~{3,})[^`\n]*$/gm) ?? []);
const timeOf = (message: Message | undefined) => Date.parse(message?.time?.iso ?? '');

/** The fence that a message leaves open. */
function openFenceOf({ segments }: Message): string {
  const last = segments.at(-1);
  return last?.text.includes('```') ? fenceLines(last).reduce((open, line) => fenceAfter(line, open), '') : '';
}

/** Whether a message has a spare line that closes this fence, and no other fence that it leaves open. */
function closesFence({ segments: [first] }: Message, fence: string): boolean {
  const lines = (first ? fenceLines(first) : []).map((line) => line.trim()).filter((line) => line.startsWith(fence));
  return lines.length % 2 === 1 && lines[0] === fence;
}

/** Real messages follow each other in time, and real files leave many fences open. */
function isInSequence(run: Message[], next: Message | undefined): boolean {
  const times = [...run, ...(next?.time ? [next] : [])].map(timeOf);
  return times.every((time, index) => time >= (times[index - 1] ?? 0));
}

/** How many of the messages that follow `host` lie inside a fence that it opens. */
function countFenced(host: Message, following: Message[]): number {
  const fence = openFenceOf(host);
  const last = fence ? following.findIndex((message) => closesFence(message, fence) || openFenceOf(message)) : -1;
  const closing = following[last];
  if (!closing || !closesFence(closing, fence)) return 0;

  // A tool's output must never be taken into a reply by mistake.
  const quoted = following.slice(0, last + 1);
  const hasCalls = quoted.slice(0, -1).some(({ segments }) => segments.some(isCall));
  if (hasCalls && !quoted.every((message) => timeOf(message) < timeOf(host))) return 0;

  // With no times to go by, only the fence itself can say that it holds a transcript.
  const holdsTranscript =
    fence.length > 3 || quoteOpening.test(host.segments.at(-1)?.text.trimEnd().slice(-2000) ?? '');
  const isOutOfSequence = host.time !== undefined && !isInSequence([host, ...quoted], following[last + 1]);
  return holdsTranscript || isOutOfSequence ? last + 1 : 0;
}

/** How many of the messages that follow a reply belong to a transcript that it introduces, with no fence. */
function countUnfenced(host: Message, following: Message[], start: number): number {
  const text = host.segments.at(-1)?.text.trimEnd() ?? '';
  const hasPreamble = sessionComment.test(text);
  if (host.role !== 'agent' || host.writer !== 'cli' || !host.time || !(hasPreamble || text.endsWith(':'))) return 0;

  const isQuoted = (message: Message) =>
    !message.segments.some(isCall) && (!message.time || (hasPreamble && timeOf(message) < start));
  const count = following.findIndex((message) => !isQuoted(message));
  return count === -1 && hasPreamble ? following.length : Math.max(0, count);
}

function isCall({ tool, text }: MessageSegment): boolean {
  return tool !== undefined || /^\s*Tool use: \*\*/.test(text);
}

function joined(host: Message, quoted: Message[]): Message {
  const textOf = ({ tool, text }: MessageSegment) =>
    tool ? `<tool-use data-tool-name="${tool}">${text}</tool-use>` : text;
  const calls = quoted.at(-1)?.segments.slice(1) ?? [];
  const texts = quoted.map(({ headerText, segments }, index) => {
    const own = index === quoted.length - 1 ? segments.slice(0, 1) : segments;
    return headerText + own.map(textOf).join('');
  });

  const text = (host.segments.at(-1)?.text ?? '') + texts.join('');
  return { ...host, segments: [...host.segments.slice(0, -1), { text }, ...calls] };
}

/** SpecStory escapes nothing, so a header may be one that a message only quotes. Where in doubt, it is real. */
export function* withQuotations(messages: Message[]): Generator<Quotation> {
  function countQuoted(host: Message, index: number): number {
    const last = host.segments.at(-1);
    if (!last || isCall(last) || host.isSidechain) return 0;

    const following = messages.slice(index + 1, index + 1 + maxQuotedHeaders);
    const count = countFenced(host, following) || countUnfenced(host, following, timeOf(messages[0]));
    return following.slice(0, count).some(({ isSidechain }) => isSidechain) ? 0 : count;
  }

  for (let index = 0, host; (host = messages[index]); index++) {
    const quoted = messages.slice(index + 1, index + 1 + countQuoted(host, index));
    yield { parts: [host, ...quoted], whole: quoted.length > 0 ? joined(host, quoted) : host };
    index += quoted.length;
  }
}
