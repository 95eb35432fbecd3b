import { lstatSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { pathOfUri } from '../../formats/folders.ts';
import { parseJson } from '../../formats/json-lines.ts';
import { objectOf, stringOf } from '../../formats/native/values.ts';

const maxNoteBytes = 4096;

function readNote(folder: string, name: string): string {
  const path = join(folder, name);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= maxNoteBytes ? new TextDecoder().decode(readFileSync(path)).trim() : '';
}

/** A workspace of several folders counts as the folder that holds its file. An unsaved one has none. */
function vsCodeFolder(storage: string): string {
  const { folder, workspace } = objectOf(parseJson(readNote(storage, 'workspace.json')));
  const file = pathOfUri(stringOf(workspace));
  return pathOfUri(stringOf(folder)) || (file.endsWith('.code-workspace') ? posix.dirname(file) : '');
}

/** A dash may stand for a slash or for itself, so only the folders that exist can tell. */
function folderOfWords(parent: string, words: string[]): string {
  for (let count = words.length; count > 0; count--) {
    const folder = join(parent, words.slice(0, count).join('-'));
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) continue;

    const found = count === words.length ? folder : folderOfWords(folder, words.slice(count));
    if (found) return found;
  }

  return '';
}

function cursorFolder(project: string): string {
  const { workspacePath } = objectOf(parseJson(readNote(project, '.workspace-trusted')));
  if (stringOf(workspacePath) || !project.includes('/.cursor/projects/')) return stringOf(workspacePath);

  const words = posix.basename(project).split('-').filter(Boolean);
  return process.platform === 'win32' ? folderOfWords(`${words[0]}:\\`, words.slice(1)) : folderOfWords('/', words);
}

/** By the name of the folder that holds an agent's logs. Each is given the folder above that one. */
const finders = new Map([
  ['chats', (project: string) => readNote(project, '.project_root')],
  ['chatSessions', vsCodeFolder],
  ['agent-transcripts', cursorFolder],
]);

/** The folder that an agent ran in, for Gemini CLI, VS Code and Cursor, which note it outside their logs. */
export function workingFolderOf(slashedPath: string): string | undefined {
  const names = slashedPath.split('/');
  const index = names.findLastIndex((name) => finders.has(name));

  try {
    const folder = finders.get(names[index] ?? '')?.(names.slice(0, index).join('/'));
    return folder && /^(?:[/\\]|[a-z]:[/\\]).*$/i.test(folder) ? folder : undefined;
  } catch {
    // A folder that may not be entered leaves the project unknown, which is no reason to refuse the log.
    return undefined;
  }
}
