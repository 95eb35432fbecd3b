import { passagesOf } from '../model/passages.ts';
import type { Session } from '../model/session.ts';
import type { Options } from '../options/schema.ts';

export function isExcluded(session: Session, { ids, projects, patterns }: Options['exclude']): boolean {
  const { id, agentId, project, title, branch, cwd, command } = session;
  if (ids.includes(id) || (agentId && ids.includes(agentId)) || (project && projects.includes(project))) return true;
  if (patterns.length === 0) return false;

  const texts = [id, title, project, branch, cwd, command, ...passagesOf(session).map(({ text }) => text)];
  return patterns.some(({ source, flags }) => {
    const pattern = new RegExp(source, flags);
    return texts.some((text) => text && pattern.test(text));
  });
}
