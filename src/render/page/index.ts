import { pageOfAnchor } from '../../model/anchors.ts';
import { sessionPath } from '../../model/permalinks.ts';
import type { Session } from '../../model/session.ts';
import type { Context, Surface } from '../context.ts';
import { highlightPieces } from '../highlight/pieces.ts';
import { serialise, stack } from '../tree.ts';
import { renderTurn } from '../turns.ts';
import { renderGlance } from './glance.ts';
import { renderHeading, type HeadingOptions } from './heading.ts';
import { renderOutline } from './outline.ts';
import { bodyLimitOf, paginate } from './paginate.ts';
import { imagePath, renderRests, restPacker, restPath } from './side-files.ts';

/** A page of a session's turns. Its pieces are HTML, each `''` where there is nothing to show. */
export interface TurnsPage {
  /** Below the session's folder: `''` for the first page. */
  path: string;
  firstAnchor: string;
  heading: string;
  glance: string;
  outline: string;
  transcript: string;
}

export interface RenderedSession {
  pages: TurnsPage[];
  /** Pages that hold the rests of long bodies. */
  rests: { path: string; html: string }[];
  images: { path: string; content: Buffer }[];
  /** The languages that browsers will highlight, for `grammarFiles`. */
  languages: string[];
}

const pagePath = (index: number) => (index === 0 ? '' : `parts/${index + 1}/`);

export async function renderSession(
  session: Session,
  { base, ...options }: Omit<HeadingOptions, 'list'> & { base: string },
): Promise<RenderedSession> {
  const folder = sessionPath(base, session.id);
  const bodyLimit = bodyLimitOf(session);
  const shares = paginate(session.turns, bodyLimit);
  const firstAnchors = shares.map(({ firstAnchor }) => firstAnchor);
  const addressOf = (anchor: string) => `${folder}${pagePath(pageOfAnchor(anchor, firstAnchors))}#${anchor}`;

  const rests = restPacker(folder);
  const images = new Map<string, Buffer>();
  const surface: Surface = {
    ids: true,
    address: '',
    longBodies: { limit: bodyLimit, keepRest: (chunks, anchor) => rests.keep(chunks, anchor, addressOf(anchor)) },
    imageAddress(image) {
      const path = imagePath(image);
      images.set(path, Buffer.from(image.data, 'base64'));
      return folder + path;
    },
  };

  const heading = serialise(renderHeading(session, { ...options, list: base }));
  const nearby = (anchor: string) => (pageOfAnchor(anchor, firstAnchors) === 0 ? `#${anchor}` : addressOf(anchor));
  const languages = new Set<string>();
  const pages: TurnsPage[] = [];

  for (const [index, { firstAnchor, turns }] of shares.entries()) {
    const context: Context = { session, surface, pieces: [], anchor: firstAnchor };
    const glance = index === 0 && renderGlance(session, context, nearby);
    const transcript = stack(turns.map((turn) => renderTurn(turn, context)));

    for (const language of await highlightPieces(context.pieces, 'page')) languages.add(language);

    pages.push({
      path: pagePath(index),
      firstAnchor,
      heading,
      glance: serialise(glance),
      outline: serialise(renderOutline({ ...session, turns })),
      transcript: serialise(transcript),
    });
  }

  return {
    pages,
    rests: rests.pages.map((kept, index) => ({ path: restPath(index), html: serialise(renderRests(kept)) })),
    images: Array.from(images, ([path, content]) => ({ path, content })),
    languages: [...languages].sort(),
  };
}
