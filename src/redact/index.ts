import type { Session } from '../model/session.ts';
import type { Options } from '../options/schema.ts';
import { clean } from './clean.ts';
import { mapStrings } from './strings.ts';

/** What was removed and where. It never holds the value. */
export interface Finding {
  kind: string;
  /** Of the block or turn; null for the session's metadata. */
  anchor: string | null;
  count: number;
}

export interface Redactor {
  session(session: Session): { session: Session; findings: Finding[] };
  text(text: string): string;
}

export function createRedactor(options: Options['redact']): Redactor {
  const rules: [string, RegExp][] = [
    ['token', /\b(?:sk-|gh[pousr]_|xox[a-z]-|AKIA|AIza)[\w-]{16,}/g],
    ...options.patterns.map(({ source, flags }): [string, RegExp] => ['custom', new RegExp(source, `${flags}g`)]),
  ];

  function redact(text: string, found: (kind: string) => void): string {
    for (const [kind, pattern] of rules) text = text.replace(pattern, () => (found(kind), `[REDACTED:${kind}]`));
    return text.replace(/\/(?:Users|home)\/[\w.-]+/g, '~');
  }

  return {
    text: (text) => redact(clean(text, false), () => {}),
    session(original) {
      const findings: Finding[] = [];
      const session = mapStrings(original, (text, { anchor, keepColours = false }) =>
        redact(clean(text, keepColours), (kind) => findings.push({ kind, anchor, count: 1 })),
      );
      return { session, findings };
    },
  };
}
