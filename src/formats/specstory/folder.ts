import type { Turn } from '../../model/session.ts';
import { walkSession } from '../../model/walk.ts';

/**
 * The folder that the agent ran in. Unless it ran `pwd`, no line says. But SpecStory shortens the paths of a call's
 * input to `./file` and leaves those in its result whole, so a file that is read and then edited gives it away.
 */
export function workingFolder(turns: Turn[]): string | undefined {
  const relativePaths = new Set<string>();

  for (const { block } of walkSession({ turns })) {
    if (block.type !== 'tool') continue;

    const [printed] = block.subject === 'pwd' ? block.output : [];
    if (printed?.type === 'plain' && /^\/.*$/.test(printed.text)) return printed.text;
    if (!block.path || block.path.length > 1000) continue;

    const { path } = block;
    if (/^\.[/\\]/.test(path)) relativePaths.add(path.slice(1));
    if (block.kind !== 'edit' || !/^(\/|[a-z]:)/i.test(path)) continue;

    for (const { index } of path.matchAll(/(?<=.)[/\\]/g)) {
      if (relativePaths.has(path.slice(index))) return path.slice(0, index);
    }
  }

  return undefined;
}
