import { pageOfAnchor } from '../../model/anchors.ts';
import { sessionPath } from '../../model/permalinks.ts';
import type { Session } from '../../model/session.ts';
import type { Context, Surface } from '../context.ts';
import { highlightPieces } from '../highlight/pieces.ts';
import { serialise } from '../tree.ts';
import { renderTurn } from '../turns.ts';
import { finishTurns, type HeaderView, type TurnView } from '../views.ts';
import { renderGlance } from './glance.ts';
import { headerView, type HeadingOptions } from './heading.ts';
import { renderOutline } from './outline.ts';
import { bodyLimitOf, paginate } from './paginate.ts';
import { imagePath, renderRests, restPacker } from './side-files.ts';

/** A page of a session's turns. `glance` and `outline` are HTML, each `''` where there is nothing to show. */
export interface PageView {
  /** Below the session's folder: `''` for the first page. */
  path: string;
  firstAnchor: string;
  header: HeaderView;
  glance: string;
  outline: string;
  turns: TurnView[];
  movedAnchors: Session['movedAnchors'];
}

export interface RenderedSession {
  pages: PageView[];
  /** Overflow pages: the part of a long body that is not on the session's page. */
  overflow: { path: string; html: string }[];
  images: { path: string; content: Buffer }[];
  /** The languages that browsers will highlight, for `grammarFiles`. */
  languages: string[];
}

const pagePath = (index: number) => (index === 0 ? '' : `parts/${index + 1}/`);

/** `version` names the overflow pages, so it must change whenever they could. */
export async function renderSession(
  session: Session,
  { base, version, ...options }: Omit<HeadingOptions, 'list'> & { base: string; version: string },
): Promise<RenderedSession> {
  const folder = sessionPath(base, session.id);
  const bodyLimit = bodyLimitOf(session);
  const shares = paginate(session.turns, bodyLimit);
  const firstAnchors = shares.map(({ firstAnchor }) => firstAnchor);
  const addressOf = (anchor: string) => `${folder}${pagePath(pageOfAnchor(anchor, firstAnchors))}#${anchor}`;

  const overflowPath = (index: number) => `parts/rest/${index + 1}-${version}/`;
  const rests = restPacker((index) => folder + overflowPath(index));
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

  const header = headerView(session, { ...options, list: base });
  const nearby = (anchor: string) => (pageOfAnchor(anchor, firstAnchors) === 0 ? `#${anchor}` : addressOf(anchor));
  const languages = new Set<string>();
  const pages: PageView[] = [];

  for (const [index, { firstAnchor, turns }] of shares.entries()) {
    const context: Context = { session, surface, pieces: [], anchor: firstAnchor };
    const glance = index === 0 && renderGlance(session, context, nearby);
    const views = turns.map((turn) => renderTurn(turn, context));

    for (const language of await highlightPieces(context.pieces, 'page')) languages.add(language);

    pages.push({
      path: pagePath(index),
      firstAnchor,
      header,
      glance: serialise(glance),
      outline: serialise(renderOutline({ ...session, turns })),
      turns: finishTurns(views),
      movedAnchors: session.movedAnchors,
    });
  }

  return {
    pages,
    overflow: rests.pages.map((kept, index) => ({ path: overflowPath(index), html: serialise(renderRests(kept)) })),
    images: Array.from(images, ([path, content]) => ({ path, content })),
    languages: [...languages].sort(),
  };
}
