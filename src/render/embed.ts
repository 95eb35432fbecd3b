import { sessionPath } from '../model/permalinks.ts';
import { emptySession, type Session } from '../model/session.ts';
import { renderListing } from './code/frame.ts';
import { fenceListing } from './code/listings.ts';
import type { Context, Surface } from './context.ts';
import { highlightPending } from './highlight/pending.ts';
import { imagePath } from './page/side-files.ts';
import { renderTurn } from './turns.ts';
import { finishTurns, serialise, type TurnView } from './views.ts';

/**
 * Chosen turns, for another page. They have no ids and no side files of their own: their links, images and overflow
 * are those of the session's page.
 */
export async function renderTurns(
  session: Session,
  turnNumbers: number[],
  { base }: { base: string },
): Promise<TurnView[]> {
  const address = sessionPath(base, session.id);
  const surface: Surface = {
    ids: false,
    address,
    longBodies: { limit: 10_000, keepRest: (_, anchor) => `${address}#${anchor}` },
    imageAddress: (image) => address + imagePath(image),
  };

  const chosen = new Set(turnNumbers);
  const context: Omit<Context, 'anchor'> = { session, surface, pendingCode: [] };
  const turns = session.turns.filter(({ number }) => chosen.has(number)).map((turn) => renderTurn(turn, context));

  await highlightPending(context.pendingCode, 'final');
  return finishTurns(turns);
}

/** A write-up's fenced code, drawn like that of a session. */
export async function renderCodeBlock(source: string, label: string): Promise<string> {
  const context: Context = {
    session: emptySession('', ''),
    surface: { ids: false, address: '', imageAddress: () => '' },
    pendingCode: [],
    anchor: '',
  };

  const listing = renderListing(fenceListing(source, label), context);
  await highlightPending(context.pendingCode, 'final');
  return serialise(listing);
}
