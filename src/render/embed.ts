import { sessionPath } from '../model/permalinks.ts';
import { providerOf } from '../model/providers.ts';
import type { Session } from '../model/session.ts';
import type { Context, Surface } from './context.ts';
import { highlightPieces } from './highlight/pieces.ts';
import { imagePath } from './page/side-files.ts';
import { h, serialise, stack } from './tree.ts';
import { renderTurn } from './turns.ts';

/**
 * Chosen turns as HTML for another page, to be wrapped in `Transcript.astro`. It has no ids and no side files of its
 * own: its links, its images and the rests of its long bodies are those of the session's page.
 */
export async function renderTurns(
  session: Session,
  turnNumbers: number[],
  { base }: { base: string },
): Promise<string> {
  const address = sessionPath(base, session.id);
  const surface: Surface = {
    ids: false,
    address,
    longBodies: { limit: 10_000, keepRest: (_, anchor) => `${address}#${anchor}` },
    imageAddress: (image) => address + imagePath(image),
  };

  const chosen = new Set(turnNumbers);
  const context: Omit<Context, 'anchor'> = { session, surface, pieces: [] };
  const turns = session.turns.filter(({ number }) => chosen.has(number)).map((turn) => renderTurn(turn, context));

  await highlightPieces(context.pieces, 'final');
  return serialise(h('div', { className: 'transcript', dataProvider: providerOf(session.provider).key }, stack(turns)));
}
