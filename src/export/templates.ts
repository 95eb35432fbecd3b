import { changedFiles } from '../model/work/files.ts';
import type { Emphasis } from '../model/families.ts';
import { lastReply } from '../model/replies.ts';
import type { Session } from '../model/session.ts';
import { oneLine, printable } from '../model/text.ts';
import { openingOf } from '../markdown/opening.ts';
import { counted } from '../render/words.ts';
import { bullets, heading, paragraph, type Piece, quoted } from './pieces.ts';
import { markdownPieces, prosePieces } from './prose.ts';

const mostFiles = 30;
const longestListing = 2000;

function sections(emphasis: Emphasis, code: Piece[], explanation: Piece[]): Piece[] {
  return emphasis === 'code' ? [...code, ...explanation] : [...explanation, ...code];
}

function section(level: number, title: string, pieces: Piece[]): Piece[] {
  return pieces.length === 0 ? [] : [heading(level, title), ...pieces];
}

/** The one reply of a one-shot session, turned round if it does not already start with what its family leads with. */
export function arrangedReply(reply: Piece[], emphasis: Emphasis): Piece[] {
  const code = reply.filter((piece) => piece.type === 'code');
  const leadsWith = reply[0]?.type === 'code' ? 'code' : 'explanation';
  if (leadsWith === emphasis || code.length === 0 || code.length === reply.length) return reply;

  // A line marks the place that each block had, as the text around it may point at it.
  const names = new Map<Piece, string>(code.map((piece, index) => [piece, `Code block ${index + 1}`]));
  const nameOf = (piece: Piece) =>
    code.length > 1 ? names.get(piece) : `The code ${emphasis === 'code' ? 'above' : 'below'}`;
  const pointer = (piece: Piece) => paragraph({ text: `(${nameOf(piece)})`, italic: true });

  const listings = code.flatMap((piece) => (code.length > 1 ? [pointer(piece), piece] : [piece]));
  const explanation = reply.map((piece) => (piece.type === 'code' ? pointer(piece) : piece));
  return sections(emphasis, section(3, 'Code', listings), section(3, 'Explanation', explanation));
}

/** What came of a longer session, ahead of its turns. */
export function lead(session: Session, emphasis: Emphasis): Piece[] {
  const reply = printable(lastReply(session)?.text ?? '');
  const isBriefCode = (piece: Piece) => piece.type === 'code' && piece.text.length <= longestListing;
  const listing = emphasis === 'code' ? markdownPieces(reply).filter(isBriefCode) : [];

  return sections(
    emphasis,
    [...section(2, 'Files changed', fileList(session)), ...section(2, 'Code', listing.slice(0, 1))],
    section(2, 'From the last reply', quoted(prosePieces(openingOf(reply)))),
  );
}

function fileList(session: Session): Piece[] {
  const files = changedFiles(session);
  const lines = files
    .slice(0, mostFiles)
    .map(({ path, lines }) => [
      { text: oneLine(path), code: true },
      { text: lines ? ` +${lines.added} −${lines.removed}` : '' },
    ]);

  const more = files.length - mostFiles;
  return bullets(more > 0 ? [...lines, [{ text: `and ${counted(more, 'more file')}, in the turns below` }]] : lines);
}
