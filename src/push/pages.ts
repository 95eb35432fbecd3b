import { type Excerpt, excerptOf } from '../export/excerpt.ts';
import { documentOf, documentTitle } from '../export/document/index.ts';
import { type Limit, inBatches } from '../export/batches.ts';
import { bold, line } from '../export/document/nodes.ts';
import { type Selection, formatRanges } from '../export/selection.ts';
import type { TurnRange } from '../model/turn-ranges.ts';
import { modelName } from '../model/families.ts';
import type { Session } from '../model/session.ts';
import { clipped } from '../model/text.ts';
import { counted } from '../render/words.ts';
import { keyOf, serializeSelection } from './marker.ts';
import type { Columns, Identity, Page, Service } from './service.ts';

export interface SessionToPush {
  session: Session;
  permalink: string;
  subfolder?: string | undefined;
}

/** Chosen turns get a page of their own. */
export function identityOf({ session }: Excerpt, turns: TurnRange[] | undefined, part: number): Required<Identity> {
  const title = documentTitle(session);
  const name = clipped(turns ? `${title}, turns ${formatRanges(turns)}` : title, 200);
  const key = keyOf(session.id, turns, part);

  return { key, part, title: `${name}${part === 1 ? '' : `, part ${part}`} [${key}]` };
}

/** Turns that proved to be repeats still count, or a page would seem to hold more than the session that it came from. */
export function turnCount({ turns, movedAnchors = {} }: Session): number {
  const moved = Object.keys(movedAnchors).map((anchor) => parseInt(anchor.slice(1)) || 0);
  const last = moved.reduce((a, b) => Math.max(a, b), turns.at(-1)?.number ?? 0);
  return last + Number(turns[0]?.number === 0);
}

function columnsOf({ session, permalink }: SessionToPush): Columns {
  const [model] = session.models.map(modelName);

  return {
    Agent: session.provider,
    Model: model,
    Project: session.project,
    Branch: session.branch,
    Author: session.author,
    Started: session.startedAt,
    Session: session.id,
    Permalink: permalink,
  };
}

/** Splits between turns, and inside a turn only if it would not fit a page alone. */
export function pagesOf<Unit>(
  source: SessionToPush,
  selection: Selection,
  { convert, limits }: Service<Unit>,
): Page<Unit>[] {
  const excerpt = excerptOf(source.session, source.permalink, selection, source.subfolder);
  const { head, turns, closing } = documentOf(excerpt);
  const ofRuns = limits.map(([measure, most]): Limit<Unit[]> => [
    (run) => run.reduce((sum, unit) => sum + measure(unit), 0),
    most,
  ]);

  // The head is not counted: it changes as a session grows, and must not move turns from page to page.
  const runs = turns.flatMap((turn) => inBatches(convert(turn), limits));
  const bodies = runs.length > 0 ? inBatches(runs, ofRuns) : [[]];

  const onward = line(bold(`This session goes on in ${counted(bodies.length - 1, 'child page')}.`));

  return bodies.map((body, index) => ({
    ...identityOf(excerpt, selection.turns, index + 1),
    // Only the first part keeps count, so that a full part is not written again when the session grows.
    turns: index === 0 ? turnCount(source.session) : 0,
    pages: index === 0 ? bodies.length : 1,
    selection: index === 0 ? serializeSelection(selection) : '',
    columnValues: columnsOf(source),
    units: [
      ...convert(index === 0 ? head : []),
      ...body.flat(),
      ...convert(index === 0 && bodies.length > 1 ? [onward] : []),
      ...convert(closing),
    ],
  }));
}
