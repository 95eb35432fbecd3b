import { excerptOf } from '../export/excerpt.ts';
import { outlineOf } from '../export/outline.ts';
import { type Limit, pack } from '../export/pack.ts';
import { paragraph } from '../export/pieces.ts';
import { type Selection, spellRanges, type TurnRange } from '../export/selection.ts';
import { modelName } from '../model/families.ts';
import type { Session } from '../model/session.ts';
import { clipped } from '../model/text.ts';
import { counted } from '../render/words.ts';
import { keyOf } from './keys.ts';
import { spellSelection } from './marker.ts';
import type { Facts, Identity, Page, Service } from './service.ts';

export interface Source {
  session: Session;
  permalink: string;
}

/** Chosen turns get a page of their own. */
export function identityOf(source: Source, turns: TurnRange[] | undefined, part: number): Required<Identity> {
  // The title needs no turns, and is needed before a page has said how much of them it holds.
  const { title } = outlineOf({ ...source, session: { ...source.session, turns: [] }, notes: [] });
  const name = clipped(turns ? `${title}, turns ${spellRanges(turns)}` : title, 200);
  const key = keyOf(source.session.id, turns, part);

  return { key, part, title: `${name}${part === 1 ? '' : `, part ${part}`} [${key}]` };
}

function factsOf({ session, permalink }: Source): Facts {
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
export function pagesOf<Unit>(source: Source, selection: Selection, { spell, limits }: Service<Unit>): Page<Unit>[] {
  const { head, turns, closing } = outlineOf(excerptOf(source.session, source.permalink, selection));
  const ofRuns = limits.map(([measure, most]): Limit<Unit[]> => [
    (run) => run.reduce((sum, unit) => sum + measure(unit), 0),
    most,
  ]);

  // The head is not counted: it changes as a session grows, and must not move turns from page to page.
  const runs = turns.flatMap((turn) => pack(spell(turn), limits));
  const bodies = runs.length > 0 ? pack(runs, ofRuns) : [[]];

  const onward = paragraph({
    text: `This session goes on in ${counted(bodies.length - 1, 'child page')}.`,
    bold: true,
  });

  return bodies.map((body, index) => ({
    ...identityOf(source, selection.turns, index + 1),
    // Only the first part keeps count, so that a full part is not written again when the session grows.
    turns: index === 0 ? source.session.turns.length : 0,
    pages: index === 0 ? bodies.length : 1,
    selection: index === 0 ? spellSelection(selection) : '',
    facts: factsOf(source),
    units: [
      ...spell(index === 0 ? head : []),
      ...body.flat(),
      ...spell(index === 0 && bodies.length > 1 ? [onward] : []),
      ...spell(closing),
    ],
  }));
}
