import {
  type FileChange,
  fileChangesOf,
  type FileStatus,
  type LineCounts,
  lineCountsOf,
  totalLines,
} from '../changes.ts';
import type { Session, ToolCall } from '../session.ts';
import { partText, walkSession } from '../walk.ts';
import {
  baseName,
  folderOf,
  isAbsolute,
  isInProject,
  joinPath,
  pathBelow,
  projectPath,
  type Workspace,
} from './paths.ts';
import { mayChangeFiles, type ShellChange, shellEffects } from './shell.ts';

export interface FileEdit extends FileChange {
  /** The call that made it. */
  anchor: string;
  lines: LineCounts | null;
  movedTo?: string;
}

export interface ChangedFile {
  /** From the project's root. A file outside the project keeps its absolute path. */
  path: string;
  /** What the session did to it in the end. */
  status: FileStatus;
  movedFrom?: string;
  movedTo?: string;
  /** In order. One call may make several. */
  edits: FileEdit[];
  /** The calls that changed it, each once. */
  anchors: string[];
  /** The sum over its edits. Null unless the log holds the lines of every one. */
  lines: LineCounts | null;
}

/** Tools whose shell stays in the folder that the previous command left it in. */
const persistentShell = /^(Bash|run_terminal_c\w+|run_in_terminal)$/;

const temporaryFolder = /^\/(dev|proc|tmp|var\/(folders|tmp))(\/|$)|\/AppData\/Local\/Temp\//;
const generatedFolder = /(^|\/)(\.git|node_modules|__pycache__|\.venv|\.pytest_cache|\.next)(\/|$)/;
const buildOutput = /(^|\/)(dist|build|out|target|coverage)$/;
const complaint = /no such file|not found|permission denied|not permitted|cannot |can't |fatal:|read-only/i;

/** Every file that the session's editing tools and shell commands changed, in order of first change. */
export function changedFiles(session: Session, workspace: Workspace = { folder: folderOf(session) }): ChangedFile[] {
  const histories = new Map<string, FileEdit[]>();
  const folders = new Set<string>();
  const shell = shellReader(workspace);
  /** Calls that may have read a file. They are looked into only when a file is written from scratch. */
  const unexamined: ToolCall[] = [];
  const readers = new Map<string, ToolCall>();

  function existed(path: string): boolean {
    const last = histories.get(path)?.at(-1);
    if (last) return last.status !== 'deleted';

    for (const call of unexamined.splice(0)) for (const read of filesRead(call, workspace)) readers.set(read, call);
    const reader = readers.get(path);
    return reader !== undefined && !complainsOf(reader, path);
  }

  function add(edit: Omit<FileEdit, 'lines'>): void {
    const history = histories.get(edit.path) ?? [];
    history.push({ ...edit, lines: lineCountsOf(edit) });
    histories.set(edit.path, history);
    for (const { index } of edit.path.matchAll(/\//g)) folders.add(edit.path.slice(0, index));
  }

  const filesBelow = (folder: string) =>
    [...histories.keys()].filter((path) => path.startsWith(`${folder}/`) && existed(path));

  function apply({ mayHaveExisted, ...change }: FileChange, anchor: string): void {
    const { path, movedFrom } = change;
    const isReplaced = mayHaveExisted && existed(path);

    if (movedFrom) add({ path: movedFrom, status: 'deleted', diff: '', movedTo: path, anchor });
    add(isReplaced ? { path, status: 'edited', content: change.content, anchor } : { ...change, anchor });

    // A folder takes with it the files that the session is known to have there.
    const goneFolder = movedFrom ?? (change.status === 'deleted' ? path : undefined);
    for (const file of goneFolder && folders.has(goneFolder) ? filesBelow(goneFolder) : []) {
      if (!movedFrom) add({ path: file, status: 'deleted', anchor });
      else apply({ path: path + file.slice(movedFrom.length), status: 'created', movedFrom: file, diff: '' }, anchor);
    }
  }

  for (const { block, anchor } of walkSession(session)) {
    if (block.type !== 'tool') continue;

    const changes = block.kind === 'shell' ? shell(block, anchor) : fileChangesOf(block);
    for (const change of changes) {
      const path = projectPath(change.path, workspace);
      const movedFrom = change.movedFrom && projectPath(change.movedFrom, workspace);
      const [from, to] = [movedFrom && !isScratch(movedFrom), block.kind !== 'shell' || !isScratch(path, change)];

      // A move out of a scratch folder is a write, and a move into one is a deletion.
      if (to && movedFrom && !from) {
        const status = filesRead(block, workspace).includes(path) ? 'edited' : 'created';
        apply({ path, status, mayHaveExisted: true }, anchor);
      } else if (to) apply({ ...change, path, movedFrom }, anchor);
      else if (movedFrom && from) apply({ path: movedFrom, status: 'deleted' }, anchor);
    }

    if (block.kind === 'read' || block.kind === 'shell') unexamined.push(block);
  }

  return [...histories].map(([path, edits]) => fileOf(path, edits));
}

function fileOf(path: string, edits: FileEdit[]): ChangedFile {
  const [first, last] = [edits[0], edits.at(-1)];
  const status = last?.status === 'deleted' ? 'deleted' : first?.status === 'created' ? 'created' : 'edited';

  return {
    path,
    status,
    ...(status === 'created' && first?.movedFrom && { movedFrom: first.movedFrom }),
    ...(last?.movedTo && { movedTo: last.movedTo }),
    edits,
    anchors: [...new Set(edits.map(({ anchor }) => anchor))],
    lines: totalLines(edits.map(({ lines }) => lines)),
  };
}

/** Most edits first, since that is known of every file and lines are not. */
export function mostChangedFirst(a: ChangedFile, b: ChangedFile): number {
  const size = ({ lines }: ChangedFile) => (lines ? lines.added + lines.removed : 0);
  const isOutside = ({ path }: ChangedFile) => Number(!isInProject(path));
  return isOutside(a) - isOutside(b) || b.anchors.length - a.anchors.length || size(b) - size(a);
}

/** Logs, probes and build output, which commands make and remove in passing. */
function isScratch(path: string, change?: FileChange): boolean {
  const isCleanedUp = change?.status === 'deleted' && buildOutput.test(path);
  return path === '.' || isCleanedUp || temporaryFolder.test(path) || generatedFolder.test(path);
}

const commandOf = (call: ToolCall) => call.input.find((part) => part.type === 'command')?.text ?? '';

const complaints = new WeakMap<ToolCall, string>();

/** Whether a call's output complains about the file, as `rm: a.txt: No such file or directory` does. */
function complainsOf(call: ToolCall, path: string): boolean {
  if (!complaints.has(call)) {
    const lines = call.output.flatMap((part) => partText(part).match(/^\(?[\w/]+\)?:.*/gm) ?? []);
    complaints.set(call, lines.filter((line) => complaint.test(line)).join('\n'));
  }

  return complaints.get(call)?.includes(baseName(path)) ?? false;
}

/** The files that a call read, which shows that they existed. Other words of a command may be among them. */
function filesRead(call: ToolCall, workspace: Workspace): string[] {
  if (call.outcome && call.outcome.status !== 'ok') return [];
  if (call.path) return [projectPath(call.path, workspace)];

  const command = commandOf(call).split('<<', 1)[0] ?? '';
  if (/\|\||2> ?\/dev\/null/.test(command)) return [];

  const readings = command.match(/\b(?:cat|sed|nl|head|tail|wc|grep|rg|node|git add) [^\n;&|>]*/g) ?? [];
  const words = readings.flatMap((reading) => reading.split(/[\s"']+/).slice(1));
  return words.filter((word) => /^[\w.~/]/.test(word)).map((word) => projectPath(word, workspace));
}

/** Gives a function that is shown a session's shell calls in order, and follows the working folder through them. */
function shellReader({ folder: start = '.' }: Workspace): (call: ToolCall, anchor: string) => FileChange[] {
  let current: string | null = start;
  /** Calls that may have changed the folder. They are parsed only if a later command depends on it. */
  let unread: ToolCall[] = [];

  function runInPersistentShell(call: ToolCall): ShellChange[] {
    const { changes, folder } = shellEffects(commandOf(call), givenFolder(call, start) ?? current);

    // Claude Code takes its shell back to the start whenever it leaves the project.
    const hasLeft = folder === null || (isAbsolute(start) && pathBelow(start, folder) === null);
    current = call.name === 'Bash' && hasLeft ? start : folder;
    return changes;
  }

  function changesOf(call: ToolCall, persists: boolean): ShellChange[] {
    const command = commandOf(call);
    const mayChange = mayChangeFiles(command);
    if (!persists) return mayChange ? shellEffects(command, givenFolder(call, start) ?? start).changes : [];

    if (/^cd "?[/~]/.test(command)) unread = [];
    if (!mayChange) {
      if (/\bcd /.test(command)) unread.push(call);
      return [];
    }

    for (const earlier of unread.splice(0)) runInPersistentShell(earlier);
    return runInPersistentShell(call);
  }

  return (call, anchor) => {
    const { status = 'ok', exitCode = 0 } = call.outcome ?? {};
    const hasRun = status === 'ok' || (status === 'failed' && exitCode > 0);
    // A subagent's shell starts afresh for each command.
    const persists = persistentShell.test(call.name) && anchor.indexOf('-') === anchor.lastIndexOf('-');

    return (hasRun ? changesOf(call, persists) : [])
      .filter(({ survivesFailure }) => status === 'ok' || survivesFailure)
      .filter(({ path, movedFrom }) => !complainsOf(call, movedFrom ?? path))
      .map(({ survivesFailure, ...change }) => change);
  };
}

function givenFolder({ input }: ToolCall, start: string): string | undefined {
  const fields = input.flatMap((part) => (part.type === 'fields' ? part.fields : []));
  const given = fields.find(({ name }) => /^(workdir|cwd|directory|dir_path|working_directory)$/i.test(name));
  return given && joinPath(start, given.value);
}
