import { hasPrefix } from '../../scanning.ts';
import { textOf, type Message } from './messages.ts';

// What one version of SpecStory writes around a message and another does not.
const markup = /<\/?(?:details|summary|think)>|Thought Process|Tool use|Result:|Output:|```\w*|&#?\w+;/g;

function wordsOf(text: string): string[] {
  return text.replace(markup, ' ').match(/[\p{L}\p{N}]{1,100}/gu) ?? [];
}

const redaction = '[REDACTED:';

function withoutRedactions(text: string): string {
  return text.includes(redaction) ? text.replace(/\S+/g, (token) => (token.includes(redaction) ? '' : token)) : text;
}

/** Of two forms of one message, that from which SpecStory took more secrets is published, unless it is unfinished. */
function isSafer(message: Message, other: Message): boolean {
  const surplus = (mark: string) => textOf(message).split(mark).length - textOf(other).split(mark).length;
  return surplus(redaction) > 0 && surplus('```') >= 0;
}

/** Whether one message says all that another does, which may have been cut off, or written before a call's result. */
function covers(message: Message, other: Message): boolean {
  const [text, otherText] = [textOf(message), textOf(other)];
  if (hasPrefix(text, otherText.trimEnd())) return true;

  const [words, wanted] = [wordsOf(text), wordsOf(withoutRedactions(otherText))];
  const isCall = other.segments.some(({ tool }) => tool) || /^\s*Tool use: /.test(otherText);
  if (!isCall && !otherText.includes(redaction))
    return wanted.length > 0 && words.join(' ').startsWith(wanted.join(' '));

  let found = 0;
  for (const word of words) if (word === wanted[found]) found++;
  return found === wanted.length;
}

/** Messages that may be the same share a key. With no time to go by, one "yes" differs from another by what it answers. */
function keysOf(messages: Message[], useTimes: boolean): string[] {
  let previous = '';

  return messages.map(({ role, isSidechain, time, segments: [first] }) => {
    const opening = () =>
      first?.tool ??
      wordsOf(first?.text.slice(0, 200) ?? '')
        .slice(0, 3)
        .join(' ');
    const place = useTimes && time ? time.iso.slice(0, 19) : `${previous}\n${(previous = opening())}`;
    return `${role} ${isSidechain} ${place}`;
  });
}

/** Parallel calls may change places between copies, but never by many. */
const maxCandidates = 16;

/**
 * Adds the messages of `copy` that `known` lacks. Each goes before the next message that both have, or else at the
 * end, so that a later part of a session moves no anchor of an earlier one.
 */
export function mergeMessages(known: Message[], copy: Message[]): Message[] {
  const useTimes = [known, copy].every((messages) => messages.some(({ time }) => time));
  const knownKeys = keysOf(known, useTimes);
  const copyKeys = keysOf(copy, useTimes);

  const slots = known.map((message) => ({ before: [] as Message[], message }));
  const unmatched = Map.groupBy(slots.toReversed(), (_, index) => knownKeys.at(-1 - index));
  let added: Message[] = [];

  for (const [index, message] of copy.entries()) {
    const candidates = unmatched.get(copyKeys[index]) ?? [];
    const nearest = candidates.slice(-maxCandidates);

    const same = nearest.findLast((slot) => covers(slot.message, message));
    const slot = same ?? nearest.findLast((slot) => covers(message, slot.message));

    if (!slot) {
      added.push(message);
      continue;
    }

    candidates.splice(candidates.lastIndexOf(slot), 1);
    if (same ? isSafer(message, slot.message) : !isSafer(slot.message, message)) slot.message = message;
    slot.before = added;
    added = [];
  }

  return slots.flatMap(({ before, message }) => [...before, message]).concat(added);
}
