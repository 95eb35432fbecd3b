import type { Session } from '../model/session.ts';
import { mapStrings } from './strings.ts';

/** What was removed and where. It never holds the value. */
export interface Finding {
  kind: string;
  /** Of the block or turn; null for the session's metadata. */
  anchor: string | null;
  count: number;
}

/** What stands in place of a removed value. Stored sessions hold these, so the form never changes. */
export const redactionMarker = (kind: string) => `[REDACTED:${kind}]`;

/** Any marker, with its kind as the first group. It is global, for `matchAll`, `split` and `replace`. */
export const redactionMarkerPattern = /\[REDACTED:([a-z\d-]{1,40})\]/g;

/** Adds up findings by place and kind, in the order in which they first occur. */
export function findingTally() {
  const findings = new Map<string, Finding>();

  return {
    add(kind: string, anchor: string | null) {
      const key = `${anchor} ${kind}`;
      findings.set(key, { kind, anchor, count: (findings.get(key)?.count ?? 0) + 1 });
    },
    list: () => [...findings.values()],
  };
}

/** The rows of one private key each have a marker, with nothing but a line's margin between them. */
const keyRows = /(\[REDACTED:private-key\])(?:[^\n]{0,20}\n{1,2}[^\n[]{0,200}\[REDACTED:private-key\]){1,500}/g;

const hasMarker = (value: unknown) => JSON.stringify(value ?? null).includes('[REDACTED:');

/** The markers in a redacted session, whenever and by whichever version they were put there. */
export function countRedactions(session: Session): Finding[] {
  const tally = findingTally();

  // A title is made from the first prompt, and a subject from its call's input, so their markers are repeats.
  const title = hasMarker(session.turns.find(({ prompt }) => prompt)?.prompt) ? '' : session.title;
  const withoutRepeats = JSON.stringify({ ...session, title }, (key, value) => {
    if (key === 'requested') return undefined;
    return value?.type === 'tool' && hasMarker(value.input) ? { ...value, subject: '' } : value;
  });

  mapStrings(JSON.parse(withoutRepeats), (text, { anchor }) => {
    for (const [, kind = ''] of text.replace(keyRows, '$1').matchAll(redactionMarkerPattern)) tally.add(kind, anchor);
    return text;
  });

  return tally.list();
}
