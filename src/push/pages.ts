import { digestOf } from '../archive/store.ts';
import { excerptOf } from '../export/excerpt.ts';
import { outlineOf } from '../export/outline.ts';
import { type Limit, pack } from '../export/pack.ts';
import { type Outline, paragraph } from '../export/pieces.ts';
import { type Selection, spellRanges, wikiMaxOutput } from '../export/selection.ts';
import { modelName } from '../model/families.ts';
import type { Session } from '../model/session.ts';
import { clipped } from '../model/text.ts';
import { counted } from '../render/words.ts';
import type { Facts, Identity, Page, Service } from './service.ts';

/** A session, ready to push. */
export interface Document {
  /** The session's id, with the chosen turns if there are any: those get a page of their own. */
  name: string;
  outline: Outline;
  /** Of the whole session. */
  turns: number;
  facts: Facts;
}

export function documentOf(whole: Session, permalink: string, selection: Selection): Document {
  const outline = outlineOf(
    excerptOf(whole, permalink, { ...selection, maxOutput: selection.maxOutput ?? wikiMaxOutput }),
  );
  const turns = selection.turns ? `, turns ${spellRanges(selection.turns)}` : '';
  const [model] = whole.models.map(modelName);

  return {
    name: whole.id + turns,
    outline: { ...outline, title: outline.title + turns },
    turns: whole.turns.length,
    facts: {
      Agent: whole.provider,
      Model: model,
      Project: whole.project,
      Branch: whole.branch,
      Author: whole.author,
      Started: whole.startedAt,
      Session: whole.id,
      Permalink: permalink,
    },
  };
}

export function identityOf({ name, outline }: Document, part: number): Identity {
  const key = `tp-${digestOf(name).slice(0, 12)}${part === 1 ? '' : `-${part}`}`;
  return { key, part, title: `${clipped(outline.title, 200)}${part === 1 ? '' : `, part ${part}`} [${key}]` };
}

/** Splits between turns, and inside a turn only if it would not fit a page alone. */
export function pagesOf<Unit>(document: Document, { spell, limits }: Service<Unit>): Page<Unit>[] {
  const { head, turns, closing } = document.outline;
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
    ...identityOf(document, index + 1),
    // Only the first part keeps count, so that a full part is not written again when the session grows.
    turns: index === 0 ? document.turns : 0,
    pages: index === 0 ? bodies.length : 1,
    facts: document.facts,
    units: [
      ...spell(index === 0 ? head : []),
      ...body.flat(),
      ...spell(index === 0 && bodies.length > 1 ? [onward] : []),
      ...spell(closing),
    ],
  }));
}
