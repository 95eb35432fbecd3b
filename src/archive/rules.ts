import type { Session } from '../model/session.ts';
import { subagentOf, turnAnchor, walkSession } from '../model/walk.ts';
import type { Options } from '../options/schema.ts';
import { createRedactor, type Finding, type Redactor } from '../redact/index.ts';
import { omit } from './omit.ts';

/** For ids and for what exclusions go by, where a site's new rule would change permalinks or undo a retraction. */
export const redactByBuiltInRules = createRedactor({ patterns: [], allow: [] }).text;

export interface Rules extends Pick<Options, 'publish'> {
  redactor: Redactor;
}

/**
 * A session as the site may show it, under the id that it came with. Redaction goes first, since what is left out may
 * be all that shows a word elsewhere to be a secret. So may `others`, which are unredacted and are only learned from.
 */
export function applyRules(
  given: Session,
  { redactor, publish }: Rules,
  others: Session[] = [],
): { session: Session; findings: Finding[] } {
  const turns = [given, ...others].flatMap((session) => session.turns);
  const redacted = redactor.session({ ...given, id: '', turns });
  const whole = { ...redacted.session, id: given.id, turns: redacted.session.turns.slice(0, given.turns.length) };
  const session = omit(whole, publish);

  const omitsText = !publish.thinking || !publish.toolOutput;
  return { session, findings: omitsText ? findingsShown(session, redacted.findings) : redacted.findings };
}

/** A finding names only its block, so the marks that are still in that block tell how much of it is shown. */
function findingsShown(session: Session, findings: Finding[]): Finding[] {
  const blocks = new Map(walkSession(session).map(({ anchor, block }) => [anchor, block]));
  const turns = new Set(session.turns.map(turnAnchor));

  return findings.flatMap((finding) => {
    if (finding.anchor === null || turns.has(finding.anchor)) return [finding];

    const block = blocks.get(finding.anchor);
    const nested = block && subagentOf(block)?.blocks;
    const own = JSON.stringify(block ?? null, (_, value) => (value === nested ? undefined : value));
    const count = Math.min(finding.count, own.split(`[REDACTED:${finding.kind}]`).length - 1);
    return count > 0 ? [{ ...finding, count }] : [];
  });
}
