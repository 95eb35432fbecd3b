import { providerOf } from '../../model/providers.ts';
import { emptySession, type Session } from '../../model/session.ts';
import { continuedSessions } from '../continuations.ts';
import type { Format, Problem, ReadSession } from '../format.ts';
import { notice } from '../native/thread.ts';
import { hasPrefix } from '../scanning.ts';
import type { Time } from '../times.ts';
import { noteTurnNumber } from '../turns.ts';
import { realModel } from './turns/blocks.ts';
import { turnsOf } from './turns/index.ts';
import { mergeMessages } from './file/copies.ts';
import { workingFolder } from './working-folder.ts';
import { readMessages, type Message } from './file/messages.ts';
import { withQuotations } from './file/quotations.ts';
import { idOf, openHead, openTranscript, startsOf, type Transcript } from './file/transcript.ts';

interface Copy extends Transcript {
  start: Time | undefined;
}

function copyOf(transcript: Transcript, problems: Problem[]): Copy {
  const { path, preamble } = transcript;
  const starts = startsOf(preamble, path);

  if (starts.length > 1) {
    const days = starts.map(({ iso }) => iso.slice(0, 10)).join(' or ');
    const message = `the date could be ${days}, so the session is undated. Write it year first, as here.`;
    problems.push({ path, ...(preamble.titleLine && { line: preamble.titleLine }), message });
  }

  return { ...transcript, start: starts.length === 1 ? starts[0] : undefined };
}

function bodyOf({ text, preamble }: Transcript): string {
  return text.slice(preamble.bodyStart).trimEnd();
}

/** Parts of a session go by their start, not their size, so that they keep their order as one of them grows. */
function messagesOf(rankedCopies: Copy[]): Message[] {
  const distinct: Copy[] = [];

  for (const copy of rankedCopies) {
    const body = bodyOf(copy);
    if (!distinct.some((larger) => hasPrefix(bodyOf(larger), body))) distinct.push(copy);
  }

  const startOf = ({ start }: Copy) => Date.parse(start?.iso ?? '9999');

  return distinct
    .toSorted((one, other) => startOf(one) - startOf(other))
    .map(({ text, preamble }) => readMessages(text, preamble).filter(({ segments }) => segments.length > 0))
    .reduce(mergeMessages);
}

function sessionOf(id: string, rankedCopies: Copy[]): Session {
  const quotations = [...withQuotations(messagesOf(rankedCopies))];
  const messages = quotations.map(({ whole }) => whole);
  const { turns, movedAnchors } = turnsOf(quotations);
  const preambles = rankedCopies.map(({ preamble }) => preamble);

  const notes = [...new Set(preambles.flatMap(({ note }) => note || []))];
  if (notes.length > 0 && turns.length > 0) {
    turns.unshift({ number: noteTurnNumber, prompt: null, blocks: notes.map((text) => notice('context', text)) });
  }

  const inOrder = (times: (Time | undefined)[]) =>
    times
      .filter((time) => time !== undefined)
      .sort((one, other) => Number(one.iso > other.iso) - Number(one.iso < other.iso));
  const times = inOrder(messages.map(({ time }) => time));
  const start = inOrder(rankedCopies.map((copy) => copy.start))[0] ?? times[0];
  const end = times.at(-1);

  const provider = preambles.find((preamble) => preamble.provider)?.provider;
  const cwd = workingFolder(turns, rankedCopies[0]?.path ?? '');

  return {
    ...emptySession(id, 'specstory'),
    title: preambles.find(({ title }) => title)?.title ?? '',
    provider: provider ? providerOf(provider).name : null,
    models: [...new Set(messages.flatMap((message) => realModel(message) ?? []))],
    startedAt: start?.iso ?? null,
    endedAt: start && end?.hasZone === start.hasZone && end.iso >= start.iso ? end.iso : null,
    ...(start?.hasZone === false && { zoneUnknown: true }),
    ...(cwd && { cwd, cwdInferred: true }),
    ...continuedSessions({ id, turns }),
    ...(movedAnchors && { movedAnchors }),
    turns,
  };
}

export const specStory: Format = {
  name: 'specstory',

  detect(file) {
    const head = openHead(file);
    return head && [idOf(head)];
  },

  read(files) {
    const sessions: ReadSession[] = [];
    const problems: Problem[] = [];
    const transcripts = files.flatMap((file) => openTranscript(file) ?? []);

    for (const [id, group] of Map.groupBy(transcripts, idOf)) {
      const copies = group.map((transcript) => copyOf(transcript, problems));
      copies.sort((one, other) => other.text.length - one.text.length);

      const session = sessionOf(id, copies);
      if (session.turns.length > 0) {
        sessions.push({ session, paths: copies.map(({ path }) => path) });
        continue;
      }

      for (const { path } of copies.filter(({ preamble }) => preamble.note)) {
        problems.push({ path, message: 'it has text but no message. Put a line such as _**User**_ above each one.' });
      }
    }

    return { sessions, problems };
  },
};
