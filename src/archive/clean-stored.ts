import type { Session } from '../model/session.ts';
import { safeId } from './ids.ts';
import { readAgain } from './sources/read-files.ts';
import { applyRules, type Rules } from './rules.ts';

export type Cleaner = (stored: Session, sources: string[]) => Session;

/**
 * Applies today's rules to a stored session. Its sources are read again beside it, as they may since have shown a
 * word in it to be a secret, and the archive's copy of them no longer holds that word.
 */
export function createCleaner(rules: Rules): Cleaner {
  // Sessions that are cleaned in turn often share their files.
  let last = { key: '', sessions: new Map<string, Session[]>() };

  return (stored, sources) => {
    const key = sources.join('\0');
    if (last.key !== key) last = { key, sessions: Map.groupBy(readAgain(sources), ({ id }) => safeId(id)) };
    return applyRules(stored, rules, last.sessions.get(safeId(stored.id))).session;
  };
}
