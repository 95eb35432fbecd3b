import type { Session } from '../model/session.ts';
import { walkSession } from '../model/walk.ts';

// Notices and a last prompt with no reply differ between formats, and may be a misread end of a file.
const answeredTurns = ({ turns }: Session) =>
  turns.filter(({ blocks }) => blocks.some(({ type }) => type !== 'notice' && type !== 'omitted')).length;
// Cursor's own transcripts lack the results of tools, which SpecStory's have.
const detail = ({ format }: Session) => (format === 'cursor' ? -1 : Number(format !== 'specstory'));
const blocks = (session: Session) => [...walkSession(session)].length;
const turns = (session: Session) => session.turns.length;

/** Orders copies of a session: by answered turns, then a native log before a recorder's Markdown, then by all else. */
export function mostCompleteFirst(a: Session, b: Session): number {
  return [answeredTurns, detail, blocks, turns].reduce((lead, measure) => lead || measure(b) - measure(a), 0);
}
