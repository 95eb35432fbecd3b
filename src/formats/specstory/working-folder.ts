import type { ToolCall, Turn } from '../../model/session.ts';
import { walkSession } from '../../model/walk.ts';

const isAbsolute = (path: string) => path.length < 1000 && /^(?:\/|[a-z]:[/\\]).*$/i.test(path);

/** The folder that a call's arguments or result name as the agent's own. */
function statedFolder({ kind, subject, input, output: [printed] }: ToolCall): string | undefined {
  const text = printed?.type === 'plain' && printed.text.length < 2000 ? printed.text : '';
  const fields = kind === 'shell' ? input.flatMap((part) => (part.type === 'fields' ? part.fields : [])) : [];

  return [
    subject === 'pwd' ? text : undefined,
    /^File does not exist\..* working directory(?: is|:) (.*?)\.?$/.exec(text)?.[1],
    fields.find(({ name }) => /^(?:workdir|cwd)$/i.test(name))?.value,
  ].find((folder) => folder && isAbsolute(folder));
}

function* divisionsOf(path: string): Generator<[folder: string, rest: string]> {
  for (const { index } of path.matchAll(/(?<=.)[/\\]/g)) yield [path.slice(0, index), path.slice(index)];
}

/**
 * The folder that the agent ran in, which no line of the format records. SpecStory shortens the paths of a call's
 * input to `./file` and leaves those in its result whole, so a file that is read and then edited gives it away. Failing
 * that, it is the folder in a call's path that has the name of the one that holds `.specstory`.
 */
export function workingFolder(turns: Turn[], filePath: string): string | undefined {
  const holder = /([^/]{1,255})\/\.specstory\//.exec(filePath)?.[1];
  const relativePaths = new Set<string>();
  let namedLikeHolder: string | undefined;

  for (const { block } of walkSession({ turns })) {
    if (block.type !== 'tool') continue;

    const stated = statedFolder(block);
    if (stated) return stated;

    const { path = '' } = block;
    if (/^\.[/\\]/.test(path)) relativePaths.add(path.slice(1));

    for (const [folder, rest] of isAbsolute(path) ? divisionsOf(path) : []) {
      if (block.kind !== 'read' && relativePaths.has(rest)) return folder;
      if (folder.split(/[/\\]/).at(-1) === holder) namedLikeHolder ??= folder;
    }
  }

  return namedLikeHolder;
}
