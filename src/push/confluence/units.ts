import { type Edition, toStorage } from '../../export/confluence.ts';
import { jsonBytes, pack } from '../../export/pack.ts';
import type { Flow, Piece } from '../../export/pieces.ts';
import { slices } from '../../model/text.ts';

const most = { codeCharacters: 100_000, foldBytes: 500_000 };

/** Storage XML in units between which a page may end. Code and folds that would not fit a page are divided. */
export function unitsOf(pieces: Piece[], edition: Edition): string[] {
  return pieces.flatMap(divided).map((piece) => toStorage([piece], edition));
}

function divided(piece: Piece): Piece[] {
  if (piece.type !== 'fold') return dividedCode(piece);

  const groups = pack(piece.children.flatMap(dividedCode), [[jsonBytes, most.foldBytes]]);
  return groups.map((children, index) => ({ ...piece, children, ...(index > 0 && { title: '(continued)' }) }));
}

function dividedCode(piece: Flow): Flow[] {
  if (piece.type !== 'code' || piece.text.length <= most.codeCharacters) return [piece];
  return slices(piece.text, most.codeCharacters).map((text) => ({ ...piece, text }));
}
