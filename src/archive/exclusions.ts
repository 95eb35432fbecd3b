import type { ReadSession } from '../formats/format.ts';
import { passagesOf } from '../model/passages.ts';
import type { Options } from '../options/schema.ts';
import { isInProjects } from './sources/projects.ts';

export function isExcluded(
  { session, paths, parentId }: ReadSession,
  options: Pick<Options, 'root' | 'exclude'>,
): boolean {
  const { ids, projects, patterns } = options.exclude;
  const { id, agentId, project, title, branch, cwd, command } = session;

  if ([id, agentId, parentId].some((known) => known && ids.includes(known))) return true;
  if (isInProjects(projects, session, paths, options.root)) return true;
  if (patterns.length === 0) return false;

  const texts = [id, title, project, branch, cwd, command, ...passagesOf(session).map(({ text }) => text)];
  return patterns.some(({ source, flags }) => {
    const pattern = new RegExp(source, flags);
    return texts.some((text) => text && pattern.test(text));
  });
}
