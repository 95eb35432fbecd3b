import type { Site } from '../../archive/archive.ts';
import { anchorNumbers, permalink } from '../../model/permalinks.ts';
import { UserError } from '../../model/errors.ts';
import { type Passage, passagesOf } from '../../model/passages.ts';
import type { Session } from '../../model/session.ts';
import { headOf } from '../../model/text.ts';
import { answerSize, clipFields, sizeOf } from './answers.ts';

export interface ReadRequest {
  id: string;
  anchor?: string | undefined;
  conversationOnly: boolean;
  /** In characters of the passages' text, from the anchor. */
  offset: number;
}

/** Less room than this is not worth starting a passage in. */
const leastRoom = 500;

/** One page of a session's text. A passage that does not fit is continued on the next page. */
export function readSession({ archive, options }: Site, request: ReadRequest) {
  const [, linkedId, linkedAnchor] = /\/s\/([^/]+)\/[^#]*(?:#(.+))?$/.exec(request.id) ?? [];
  const session = archive.load(archive.resolve(linkedId ?? request.id));
  const { id, title, note, provider, project, author, branch, startedAt, turns } = session;
  const facts = { id, title, note, url: permalink(options, id), provider, project, author, branch, startedAt };

  const wanted = passagesFrom(session, request.anchor ?? linkedAnchor).filter(
    ({ role }) => !request.conversationOnly || role === 'prompt' || role === 'reply',
  );
  return { session: clipFields({ ...facts, turns: turns.length }), ...pageFrom(wanted, request.offset) };
}

function passagesFrom(session: Session, anchor: string | undefined): Passage[] {
  const passages = [...passagesOf(session)];
  if (anchor === undefined) return passages;

  const start = anchorNumbers(anchor.replace(/^#/, ''));
  if (!start) throw new UserError('An anchor looks like t3 for a turn, or t3-5 for its fifth block.');

  const isBefore = (passage: Passage) => {
    const numbers = anchorNumbers(passage.anchor) ?? [];
    return (start.map((number, depth) => (numbers[depth] ?? 0) - number).find(Boolean) ?? 0) < 0;
  };
  return passages.slice(passages.findLastIndex(isBefore) + 1);
}

function pageFrom(all: Passage[], offset: number) {
  const passages: (Passage & { continued?: true })[] = [];
  let room = answerSize;
  let end = 0;

  for (const passage of all) {
    const start = Math.max(offset - end, 0);
    end += passage.text.length;
    if (end <= offset) continue;

    const left = passage.text.length - start;
    if (room < leastRoom) return { passages, nextOffset: end - left };

    // Escapes can make text six times as long in JSON.
    let text = headOf(passage.text.slice(start), room);
    while (sizeOf(text) > room) text = headOf(text, Math.floor(text.length * 0.9));

    passages.push({ ...passage, text, ...(start > 0 && { continued: true }) });
    if (text.length < left) return { passages, nextOffset: end - left + text.length };
    room -= sizeOf(passages.at(-1)) + 1;
  }

  return { passages, nextOffset: null };
}
