import type { Archive } from '../../archive/archive.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { emptySession, type Session } from '../../model/session.ts';
import { parseTurnRanges } from '../../model/turn-ranges.ts';
import { renderListing } from '../../render/code/frame.ts';
import { fenceListing } from '../../render/code/listings.ts';
import type { Context } from '../../render/context.ts';
import { renderTurns } from '../../render/embed.ts';
import { highlightPieces } from '../../render/highlight/pieces.ts';
import { serialise } from '../../render/tree.ts';

/** What a write-up's components need from outside the compiled site. Each gives safe HTML. */
export interface Renderers {
  /** `id` may be a unique prefix. Without `turns`, all are shown. */
  embed(id: string, turns: string | undefined): Promise<{ id: string; numbers: number[]; html: string }>;
  listing(source: string, label: string): Promise<string>;
}

function chosenTurns({ turns }: Session, choice = '1-'): number[] {
  const ranges = parseTurnRanges(choice);
  if (!ranges) throw new UserError('Write turns from 1 up, such as 2, 3-7, 5- or 1,4-6.');

  const numbers = turns.map(({ number }) => number);
  const missing = ranges.flat().find((end) => end !== Infinity && !numbers.includes(end));
  if (missing) throw new UserError(`It has no turn ${missing}: its last is ${numbers.at(-1)}.`);

  return numbers.filter((number) => ranges.some(([first, last]) => first <= number && number <= last));
}

export function renderersFor(archive: Archive, base: string): Renderers {
  return {
    async embed(id, turns) {
      try {
        const session = archive.load(archive.resolve(id));
        const numbers = chosenTurns(session, turns);
        return { id: session.id, numbers, html: await renderTurns(session, numbers, { base }) };
      } catch (error) {
        const tag = `<Session id="${id}"${turns === undefined ? '' : ` turns="${turns}"`} />`;
        throw new UserError(`${tag}: ${messageOf(error)}`, { cause: error });
      }
    },

    async listing(source, label) {
      const context: Context = {
        session: emptySession('', ''),
        surface: { ids: false, address: '', imageAddress: () => '' },
        pieces: [],
        anchor: '',
      };

      const listing = renderListing(fenceListing(source, label), context);
      await highlightPieces(context.pieces, 'final');
      return serialise(listing);
    },
  };
}
