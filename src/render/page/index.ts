import { pageOfAnchor, sessionPath } from '../../model/permalinks.ts';
import type { Session } from '../../model/session.ts';
import { turnAnchor } from '../../model/walk.ts';
import type { Context, Surface } from '../context.ts';
import { languageOf } from '../highlight/languages.ts';
import { highlightPending } from '../highlight/pending.ts';
import { renderTurn } from '../turns.ts';
import { finishTurns, serialise, type HeaderView, type TurnView } from '../views.ts';
import { renderOverview } from './overview.ts';
import { headerView } from './header.ts';
import { mostOutlineRows, outlineEntries, renderOutline } from './outline.ts';
import { bodyLimitOf, paginate } from './paginate.ts';
import { imagePath, renderOverflow, overflowPacker } from './side-files.ts';
import { type WorkOptions, workOf } from './work.ts';

/** A page of a session's turns. `overview` and `outline` are HTML, each `''` where there is nothing to show. */
export interface PageView {
  /** Below the session's folder: `''` for the first page. */
  path: string;
  firstAnchor: string;
  /** The anchor of the last turn that has any part on the page. */
  lastTurn: string;
  header: HeaderView;
  overview: string;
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

/**
 * Claude Code logs a refusal when the person approves a plan and has it carried out in a fresh session. So where a
 * session goes on in another, a refusal of its closing plan says nothing, and is not shown.
 */
function withoutHandoverRefusal(session: Session): Session {
  const turn = session.turns.findLast(({ blocks }) => blocks.some(({ type }) => type === 'tool' || type === 'text'));
  const index = turn?.blocks.findLastIndex(({ type }) => type === 'tool' || type === 'text') ?? -1;
  const call = turn?.blocks[index];
  if (!turn || call?.type !== 'tool' || call.name !== 'ExitPlanMode' || call.outcome?.status !== 'refused')
    return session;

  const blocks = turn.blocks.with(index, { ...call, outcome: undefined });
  return { ...session, turns: session.turns.map((other) => (other === turn ? { ...turn, blocks } : other)) };
}

/** `version` names the overflow pages, so it must change whenever they could. */
export async function renderSession(
  recorded: Session,
  { base, version, ...options }: WorkOptions & { base: string; version: string },
): Promise<RenderedSession> {
  const session = options.summary?.continuedBy?.length ? withoutHandoverRefusal(recorded) : recorded;
  const folder = sessionPath(base, session.id);
  const bodyLimit = bodyLimitOf(session);
  const shares = paginate(session.turns, bodyLimit);
  const firstAnchors = shares.map(({ firstAnchor }) => firstAnchor);
  const addressOf = (anchor: string) => `${folder}${pagePath(pageOfAnchor(anchor, firstAnchors))}#${anchor}`;

  const overflowPath = (index: number) => `parts/rest/${index + 1}-${version}/`;
  const packer = overflowPacker((index) => folder + overflowPath(index));
  const images = new Map<string, Buffer>();
  const surface: Surface = {
    ids: true,
    address: '',
    longBodies: { limit: bodyLimit, keepRest: (chunks, anchor) => packer.keep(chunks, anchor, addressOf(anchor)) },
    imageAddress(image) {
      const path = imagePath(image);
      images.set(path, Buffer.from(image.data, 'base64'));
      return folder + path;
    },
  };

  const work = workOf(session, options);
  const entries = outlineEntries(session.turns, work);
  const entriesByPage = Map.groupBy(entries, ({ turn }) => pageOfAnchor(turnAnchor(turn), firstAnchors));
  // The Changes view is highlighted in the browser.
  const languages = new Set(work.files.flatMap(({ path }) => languageOf(path) ?? []));
  const pages: PageView[] = [];

  for (const [index, { firstAnchor, turns }] of shares.entries()) {
    const nearby = (anchor: string) =>
      pageOfAnchor(anchor, firstAnchors) === index ? `#${anchor}` : addressOf(anchor);
    const outlined = entries.length <= mostOutlineRows ? entries : (entriesByPage.get(index) ?? []);
    const context: Context = { session, surface, pendingCode: [], anchor: firstAnchor };
    const overview = index === 0 && renderOverview(session, work.files, context, nearby);
    const views = turns.map((turn) => renderTurn(turn, context));

    for (const language of await highlightPending(context.pendingCode, 'page')) languages.add(language);

    pages.push({
      path: pagePath(index),
      firstAnchor,
      lastTurn: turnAnchor(turns.at(-1) ?? { number: 1 }),
      header: headerView(session, work, { list: base, addressOf: nearby }),
      overview: serialise(overview),
      outline: serialise(renderOutline(outlined, work, nearby)),
      turns: finishTurns(views),
      movedAnchors: session.movedAnchors,
    });
  }

  return {
    pages,
    overflow: packer.pages.map((kept, index) => ({ path: overflowPath(index), html: serialise(renderOverflow(kept)) })),
    images: Array.from(images, ([path, content]) => ({ path, content })),
    languages: [...languages].sort(),
  };
}
