import type { ReadSession } from '../../formats/format.ts';
import { passagesOf } from '../../model/passages.ts';
import type { Session } from '../../model/session.ts';
import { subagentOf, turnAnchor, walkSession } from '../../model/walk.ts';
import type { Options } from '../../options/schema.ts';
import { createRedactor, type Finding, type Redactor } from '../../redact/index.ts';
import { redactionMarker, redactionMarkerPattern } from '../../redact/markers.ts';
import { safeId } from '../ids.ts';
import { omit } from '../omit.ts';
import { retractedIds, type Retraction } from '../records/retractions.ts';
import { isInProjects } from '../sources/projects.ts';
import { findHiddenText, hideText } from './text.ts';
import {
  findHiddenTurns,
  hideTurns,
  isRetractedSubagent,
  secondOf,
  sessionFingerprints,
  withoutRetelling,
  withoutRetractedTurns,
} from './turns.ts';

type RuleOptions = Pick<Options, 'root' | 'redact' | 'publish' | 'exclude'>;

/** All that keeps a session, or a part of one, from being published. */
export interface SiteRules extends RuleOptions {
  redactor: Redactor;
  retractions: Retraction[];
  /** Of the sessions that are retracted or excluded. */
  withheldIds: Set<string>;
  /** Of the retracted sessions. */
  fingerprints: Set<string>;
}

export function createRules({ root, redact, publish, exclude }: RuleOptions, retractions: Retraction[]): SiteRules {
  return {
    root,
    redact,
    publish,
    exclude,
    retractions,
    redactor: createRedactor(redact),
    withheldIds: new Set([...exclude.ids, ...retractedIds(retractions)]),
    fingerprints: new Set(retractions.flatMap((record) => (record.kind === 'session' ? record.fingerprints : []))),
  };
}

const isWithheld = (id: string | undefined, { withheldIds }: SiteRules) =>
  id !== undefined && (withheldIds.has(id) || withheldIds.has(safeId(id)));

/** Whether a whole session is retracted, or excluded by the options. */
export function isLeftOut({ session, paths, parentId, rootId }: ReadSession, rules: SiteRules): boolean {
  const { id, agentId, project, title, branch, cwd, command } = session;
  const { projects, patterns } = rules.exclude;

  if ([id, agentId, parentId, rootId].some((known) => isWithheld(known, rules))) return true;
  if (parentId && isRetractedSubagent(parentId, rules.fingerprints)) return true;
  if (isInProjects(projects, session, paths, rules.root)) return true;
  if (patterns.length === 0) return false;

  const texts = [id, title, project, branch, cwd, command, ...passagesOf(session).map(({ text }) => text)];
  return patterns.some(({ source, flags }) => {
    const pattern = new RegExp(source, flags);
    return texts.some((text) => text && pattern.test(text));
  });
}

/** Whether the rules have left nothing of a session that only repeated a withheld one. */
export function onlyRepeatedWithheld({ turns, continues = [] }: Session, given: Session, rules: SiteRules): boolean {
  return turns.length === 0 && (given.turns.length > 0 || continues.some((id) => isWithheld(id, rules)));
}

/**
 * A session as the site may show it, under the id that it came with. Redaction goes first, since what is left out may
 * be all that shows a word elsewhere to be a secret. So may `others`, unredacted copies that are only learned from.
 */
export function applyRules<Whole extends Session>(
  given: Whole,
  rules: SiteRules,
  others: Session[] = [],
): { session: Whole; findings: Finding[]; isRetractedInPart: boolean } {
  const { redactor, publish } = rules;
  const turns = [given, ...others].flatMap((session) => session.turns);
  const redacted = redactor.session({ ...given, id: '', turns });
  const whole = { ...redacted.session, id: given.id, turns: redacted.session.turns.slice(0, given.turns.length) };
  const published = omit(whole, publish);

  const redactedOthers = { ...whole, turns: redacted.session.turns.slice(given.turns.length) };
  const session = applyRetractions(published, rules, [redactedOthers, given, ...others]) as Whole;

  const isRetractedInPart = session !== published;
  const omitsText = !publish.thinking || !publish.toolOutput || isRetractedInPart;
  const findings = omitsText ? findingsShown(session, redacted.findings) : redacted.findings;
  return { session, findings, isRetractedInPart };
}

/** A test of whether these retractions could change a session, given as it is published without them. */
export function retractionFilter(retractions: Retraction[]): (session: Session) => boolean {
  const ids = new Set(retractions.map(({ id }) => id));
  const fingerprints = new Set<string>();
  const seconds = new Set<string>();

  for (const record of retractions) {
    if (record.kind === 'text') for (const { at } of record.places) seconds.add(secondOf(at ?? ''));
    else if (record.kind !== 'undo') {
      for (const known of (record.kind === 'turn' ? record.turn : record).fingerprints) fingerprints.add(known);
    }
  }

  return (session) =>
    [session.id, session.agentId ?? [], session.continues ?? []]
      .flat()
      .some((id) => ids.has(id) || ids.has(safeId(id))) ||
    session.turns.some(({ at }) => at && seconds.has(secondOf(at))) ||
    (fingerprints.size > 0 && sessionFingerprints(session).some((known) => fingerprints.has(known)));
}

/** Where this copy already has a marker, or other rules have changed the place, `forms` may still show a hidden text. */
export function applyRetractions(published: Session, rules: SiteRules, forms: Session[] = []): Session {
  const isOwn = ({ id }: Retraction) => id === published.id;

  const texts = rules.retractions.flatMap((record) => {
    if (record.kind !== 'text') return [];
    const [text] = [published, ...forms].values().flatMap((form) => findHiddenText(form, record, isOwn(record)));
    if (text === undefined) return [];

    // Today's rules may have taken out a part of it already.
    const redacted = rules.redactor.text(text);
    return redacted.replace(redactionMarkerPattern, '').trim() ? [text, redacted] : [text];
  });

  // A turn's fingerprint was taken either before or after a text in it was hidden.
  const withoutTurns = (session: Session) => {
    const hidden = rules.retractions.flatMap((record) =>
      record.kind === 'turn' ? findHiddenTurns(session, record.turn, isOwn(record)) : [],
    );
    return withoutRetractedTurns(hideTurns(session, hidden), rules.fingerprints);
  };

  const session = texts.length > 0 ? withoutTurns(hideText(withoutTurns(published), texts)) : withoutTurns(published);
  return session.continues?.some((id) => isWithheld(id, rules)) ? withoutRetelling(session) : session;
}

/** A finding names only its block, so the markers that are still in that block tell how much of it is shown. */
function findingsShown(session: Session, findings: Finding[]): Finding[] {
  const blocks = new Map(walkSession(session).map(({ anchor, block }) => [anchor, block]));
  const turns = new Set(session.turns.map(turnAnchor));

  return findings.flatMap((finding) => {
    if (finding.anchor === null || turns.has(finding.anchor)) return [finding];

    const block = blocks.get(finding.anchor);
    const nested = block && subagentOf(block)?.blocks;
    const own = JSON.stringify(block ?? null, (_, value) => (value === nested ? undefined : value));
    const count = Math.min(finding.count, own.split(redactionMarker(finding.kind)).length - 1);
    return count > 0 ? [{ ...finding, count }] : [];
  });
}
