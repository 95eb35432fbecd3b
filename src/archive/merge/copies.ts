import type { ReadSession } from '../../formats/format.ts';
import { mostCompleteFirst } from '../../formats/completeness.ts';
import { newestFirst } from '../../model/summary.ts';
import { distinctId } from '../ids.ts';

export interface Copy extends ReadSession {
  /** The safe form of the session's id. */
  id: string;
  /** The options leave it out, or the session that it is a part of. */
  isExcluded: boolean;
}

/** One copy for each id, where several formats hold the same session. */
export function chooseCopies(copies: Copy[]): Copy[] {
  const chosen = [...Map.groupBy(copies, (copy) => copy.id).values()].map((group) => group.reduce(moreComplete));
  const taken = new Set<string>();

  // Ids that differ only in letter case would share a folder on macOS and Windows. The oldest keeps its own.
  return chosen
    .sort((a, b) => newestFirst(b.session, a.session))
    .map((copy) => {
      const id = taken.has(copy.id.toLowerCase()) ? distinctId(copy.id) : copy.id;
      taken.add(id.toLowerCase());
      return { ...copy, id };
    });
}

/** The loser fills in what the winner does not know. */
function moreComplete(a: Copy, b: Copy): Copy {
  const [winner, loser] = mostCompleteFirst(a.session, b.session) <= 0 ? [a, b] : [b, a];

  const session = {
    ...winner.session,
    title: winner.session.title || loser.session.title,
    project: winner.session.project ?? loser.session.project,
    author: winner.session.author ?? loser.session.author,
    branch: winner.session.branch ?? loser.session.branch,
    tags: { ...loser.session.tags, ...winner.session.tags },
  };
  return { id: winner.id, session, paths: [...winner.paths, ...loser.paths], isExcluded: a.isExcluded || b.isExcluded };
}
