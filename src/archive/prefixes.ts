import { UserError } from '../model/errors.ts';

const unlisted = (prefix: string) =>
  `No session has an id that starts with "${prefix}". \`threadpress list\` shows the ids.`;

/** The id that is, or alone starts with, `prefix`. */
export function completeId(prefix: string, ids: Iterable<string>, whenMissing = unlisted(prefix)): string {
  const candidates = prefix ? [...new Set(ids)].filter((id) => id.startsWith(prefix)).sort() : [];
  const [first, second] = candidates;

  if (first === undefined) throw new UserError(whenMissing);
  if (first === prefix || second === undefined) return first;

  const shown = candidates.slice(0, 5).join(', ') + (candidates.length > 5 ? ', …' : '');
  throw new UserError(`"${prefix}" starts ${candidates.length} ids: ${shown}. Give more of the id.`);
}
