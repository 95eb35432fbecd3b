import type { Session } from '../model/session.ts';
import type { Options } from '../options/schema.ts';
import { findingTally, type Finding } from './markers.ts';
import { createScrubber, type Rules, compileRules, idRules } from './scrubber.ts';
import { mapStrings, type Place } from './strings.ts';

export type { Finding };

export interface Redactor {
  session(session: Session): { session: Session; findings: Finding[] };
  text(text: string): string;
}

type MapStrings<Whole> = (whole: Whole, visit: (text: string, place: Place) => string) => Whole;

/** Two passes, as a value may stand bare before the line that shows it to be a secret. */
function redact<Whole>(
  whole: Whole,
  map: MapStrings<Whole>,
  rules: Rules,
  cwd?: string,
): { redacted: Whole; findings: Finding[] } {
  const tally = findingTally();
  const scrubber = createScrubber(rules, (kind, { anchor }) => tally.add(kind, anchor), cwd);

  const scrubbed = map(whole, scrubber.scrub);
  const scrubAgain = scrubber.secondPass();

  return { redacted: scrubAgain ? map(scrubbed, scrubAgain) : scrubbed, findings: tally.list() };
}

const redactText = (text: string, rules: Rules) =>
  redact(text, (only, visit) => visit(only, { anchor: null }), rules).redacted;

/** A session's id without what is plainly secret in it. Unlike the other rules, these are the same in every version. */
export const redactId = (id: string) => redactText(id, idRules);

export function createRedactor(options: Options['redact']): Redactor {
  const rules = compileRules(options);

  return {
    session(session) {
      const { redacted, findings } = redact(session, mapStrings, rules, session.cwd);
      return { session: redacted, findings };
    },
    text: (text) => redactText(text, rules),
  };
}
