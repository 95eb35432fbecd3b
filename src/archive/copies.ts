import type { ReadSession } from '../formats/format.ts';
import { newestFirst } from '../model/summary.ts';
import { walkSession } from '../model/walk.ts';
import { distinctId } from './ids.ts';

export interface Copy extends ReadSession {
  /** The safe form of the session's id. */
  id: string;
}

/** One copy for each id, where several formats hold the same session. */
export function chooseCopies(copies: Copy[]): Copy[] {
  const chosen = [...Map.groupBy(copies, (copy) => copy.id).values()].map((group) => group.reduce(fuller));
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

/** More turns win, then a native log over a recorder's Markdown, then more blocks. The loser fills in what is unknown. */
function fuller(a: Copy, b: Copy): Copy {
  const isNative = ({ session }: Copy) => Number(session.format !== 'specstory');
  const blocks = ({ session }: Copy) => [...walkSession(session)].length;
  const lead = a.session.turns.length - b.session.turns.length || isNative(a) - isNative(b) || blocks(a) - blocks(b);
  const [winner, loser] = lead >= 0 ? [a, b] : [b, a];

  const session = {
    ...winner.session,
    title: winner.session.title || loser.session.title,
    project: winner.session.project ?? loser.session.project,
    author: winner.session.author ?? loser.session.author,
    branch: winner.session.branch ?? loser.session.branch,
    tags: { ...loser.session.tags, ...winner.session.tags },
  };
  return { id: winner.id, session, paths: [...winner.paths, ...loser.paths] };
}
