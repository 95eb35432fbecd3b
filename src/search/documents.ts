import type { Archive } from '../archive/archive.ts';
import { digestOf } from '../cache/store.ts';
import { passagesOf } from '../model/passages.ts';
import { sessionPath } from '../model/permalinks.ts';
import type { Summary } from '../model/summary.ts';
import { turnAnchor } from '../model/walk.ts';
import { asRead } from './as-read.ts';
import { type Card, type Lines, type Piece, tierOf } from './layout.ts';

/** A session or a write-up, whose text is read only if it has to be indexed. */
export interface Document {
  card: Card;
  digest: string;
  bytes: number;
  read(): Lines[];
}

export interface WriteUp {
  path: string;
  title: string;
  text: string;
}

/** In characters. A reader fetches about this much text to check one hit. */
export const pieceSize = 40_000;

const overlap = 1000;
const markdownRoles = new Set(['prompt', 'reply', 'thinking']);

export function sessionDocument(archive: Pick<Archive, 'load'>, summary: Summary): Document {
  const { id, title, startedAt, zoneUnknown, project, author, provider, models, branch, tags } = summary;
  const path = sessionPath('', id);

  return {
    card: { id, path, title, startedAt, zoneUnknown, project, author, provider, models, branch, tags },
    digest: summary.digest,
    bytes: summary.bytes,
    read() {
      const session = archive.load(id);
      const start = session.turns[0] ? turnAnchor(session.turns[0]) : '';
      const body = Array.from(passagesOf(session), ({ anchor, role, text }): Lines => {
        return [anchor, role, markdownRoles.has(role) ? asRead(text, role === 'prompt') : text];
      });

      return [
        [start, 'title', title],
        [start, 'id', `${id}\n${summary.agentId ?? ''}`],
        ...body,
        [start, 'input', session.command ?? ''],
      ];
    },
  };
}

export function writeUpDocument({ path, title, text }: WriteUp): Document {
  const unknown = { startedAt: null, project: null, author: null, provider: null, models: [], branch: null, tags: {} };

  return {
    card: { id: path, path, title, ...unknown },
    digest: digestOf(JSON.stringify([title, text])),
    bytes: text.length,
    read: () => [
      ['', 'title', title],
      ['', 'page', text],
    ],
  };
}

export interface SizedPiece {
  piece: Piece;
  tier: number;
  size: number;
}

/** A document's distinct lines, each where it ranks best, cut into pieces between lines. */
export function piecesOf({ card, read }: Document): SizedPiece[] {
  const cardSize = JSON.stringify(card).length;
  const seen = new Set<string>();
  const pieces: SizedPiece[] = [];

  for (const [anchor, role, text] of read().sort((a, b) => tierOf[a[1]] - tierOf[b[1]])) {
    const tier = tierOf[role];
    let lines: Lines | undefined;

    for (const line of linesOf(text)) {
      if (!line || seen.has(line)) continue;
      // A title is often the first prompt, which is still to be found as one.
      if (role !== 'title') seen.add(line);

      let last = pieces.at(-1);
      if (last?.tier !== tier || last.size + line.length > pieceSize) {
        pieces.push((last = { piece: { card, lines: [] }, tier, size: cardSize }));
        lines = undefined;
      }

      if (lines) lines[2] += `\n${line}`;
      else last.piece.lines.push((lines = [anchor, role, line]));
      last.size += line.length + 1;
    }
  }

  return pieces;
}

/** A line that no piece could hold becomes several, which overlap so that a match across a cut is still whole in one. */
function* linesOf(text: string): Generator<string> {
  for (const line of text.split('\n')) {
    yield line.slice(0, pieceSize).trim();

    for (let end = pieceSize; end < line.length; end += pieceSize - overlap) {
      const window = line.slice(end - overlap, end - overlap + pieceSize);
      yield window.replace(/^\w{1,100}/, '').trim();
    }
  }
}

/** Everything that pieces say, line by line. */
export function* statementsOf(pieces: Piece[]): Generator<string> {
  for (const { card, lines } of pieces) {
    const { title, project, author, provider, branch, models, tags } = card;
    yield* [title, project, author, provider, branch, ...models].filter((value) => value !== null);
    yield* Object.entries(tags).map((tag) => tag.join(':'));
    for (const [, , text] of lines) yield* text.split('\n');
  }
}
