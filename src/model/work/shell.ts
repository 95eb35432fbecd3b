import { type Command, parse, type Redirection, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { type FileChange, linesOf } from '../changes.ts';
import { baseName, isAbsolute, joinPath, normalisePath } from './paths.ts';

// Reads a shell command without running it, and lists the files that it is sure to change. A path that depends on a
// glob or on another command's output is left out, and so is a branch that may not have been taken.

export interface ShellChange extends FileChange {
  /** Nothing that could have failed had to succeed first, and a later command accounts for a failure. */
  survivesFailure: boolean;
}

export interface ShellEffects {
  changes: ShellChange[];
  /** The working folder afterwards. Null if it cannot be known. */
  folder: string | null;
}

interface State {
  folder: string | null;
  variables: Map<string, string>;
  changes: ShellChange[];
  /** The current command runs only if an earlier one, which may fail, succeeded. */
  isConditional: boolean;
  /** How many changes there were when the latest command began. */
  changesBeforeLast: number;
  /** What is left of the limit on commands, which loops within loops would otherwise multiply. */
  budget: { commands: number };
}

/** An argument whose value cannot be known is null. */
type Arguments = (string | null)[];
type Program = (args: Arguments, input: string | undefined) => FileChange[];

const mostCommands = 2000;
const longestValue = 100_000;

/** A cheap test that spares most commands the parser. */
export function mayChangeFiles(command: string): boolean {
  return /(?<![=>-])>>?(?![>&=]| ?\/dev\/)|\b(?:tee|mv|cp|rm|touch|unlink) |\b(?:g?sed|perl)(?: [^\n|;]{0,200}?)? --?\w*i/.test(
    command,
  );
}

export function shellEffects(command: string, folder: string | null): ShellEffects {
  const state: State = {
    folder,
    variables: new Map([['HOME', '~']]),
    changes: [],
    isConditional: false,
    changesBeforeLast: 0,
    budget: { commands: mostCommands },
  };

  const script = parse(command);
  if (script.errors?.length) return { changes: [], folder };

  run(script, state);
  for (const change of state.changes.slice(state.changesBeforeLast)) change.survivesFailure = false;
  return { changes: state.changes, folder: state.folder };
}

/** Gives what the node prints, where that is known. */
function run(node: SyntaxNode, state: State, input?: string): string | undefined {
  if (state.budget.commands-- < 0) return undefined;

  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      for (const statement of node.commands) run(statement, state);
      break;

    case 'Statement':
      return run(node.command, state);

    case 'AndOr': {
      const wasConditional = state.isConditional;
      for (const [index, command] of node.commands.entries()) {
        if (node.operators[index - 1] === '||') break;
        run(command, state);
        state.isConditional ||= !isDependable(command);
      }
      state.isConditional = wasConditional;
      break;
    }

    case 'Pipeline':
      return node.commands.reduce<string | undefined>((piped, command) => run(command, state, piped), undefined);

    case 'Subshell':
      runApart(node.body, state);
      break;

    case 'BraceGroup':
      return run(node.body, state);

    case 'Redirected':
      record(redirectChanges(node.redirects, undefined, state), state);
      run(node.command, state);
      break;

    case 'For':
      for (const word of node.wordlist ?? []) {
        assign(node.name.value, valueOf(word, state), state);
        run(node.body, state);
      }
      break;

    case 'Command':
      return runCommand(node, state, input);
  }

  return undefined;
}

/** In a shell of its own, whose folder and variables are then forgotten. */
function runApart(node: SyntaxNode, state: State): void {
  const inner = { ...state, variables: new Map(state.variables) };
  run(node, inner);
  state.changesBeforeLast = inner.changesBeforeLast;
}

const isDependable = (node: SyntaxNode) =>
  node.type === 'Command' && /^(cd|mkdir|echo|printf|cat|touch|chmod|export|)$/.test(node.name?.value ?? '');

function assign(name: string, value: string | null, { variables }: State): void {
  if (value === null || value.length > longestValue) variables.delete(name);
  else variables.set(name, value);
}

function runCommand(command: Command, state: State, piped: string | undefined): string | undefined {
  state.changesBeforeLast = state.changes.length;

  const isAssignment = !command.name || command.name.value === 'export';
  for (const word of isAssignment ? [...command.prefix, ...command.args] : []) {
    if (word.type === 'Assignment') {
      assign(word.name, word.value.type === 'Word' && !word.append ? valueOf(word.value, state) : null, state);
    }
  }

  const words = [command.name ?? [], command.args].flat();
  const values = words.map((word) => (word.type === 'Word' ? valueOf(word, state) : null));
  const start = values.findIndex((value) => !/^(sudo|command|env|nohup)$/.test(value ?? ''));
  const [path, ...args] = values.slice(start);
  const name = baseName(path ?? '');

  const input = inputOf(command.redirects, state) ?? piped;
  const output = outputOf(name, args, input);
  record(redirectChanges(command.redirects, output, state), state);
  record(programs.get(name)?.(args, input) ?? [], state);

  if (name === 'cd' || name === 'pushd' || name === 'popd') {
    const [target = name === 'cd' ? '~' : null] = args.filter((arg) => !/^-[LP-]$/.test(arg ?? ''));
    state.folder = target === '-' ? null : resolve(target, state);
  }

  const script = /^(ba|z)?sh$/.test(name) && /^-\w*c$/.test(args[0] ?? '') && args[1] ? parse(args[1]) : undefined;
  if (script && !script.errors?.length) runApart(script, state);
  return output;
}

function resolve(path: string | null | undefined, { folder }: State): string | null {
  if (!path || path.length > 1000 || path.includes('\n')) return null;

  const own = normalisePath(path);
  if (isAbsolute(own)) return own;
  return folder === null ? null : joinPath(folder, own);
}

function record(changes: FileChange[], state: State): void {
  for (const change of changes) {
    const path = resolve(change.path, state);
    const movedFrom = resolve(change.movedFrom, state) ?? undefined;
    if (path) state.changes.push({ ...change, path, movedFrom, survivesFailure: !state.isConditional });
  }
}

function valueOf(word: Word, state: State): string | null {
  return word.parts ? joinParts(word.parts, state) : word.value;
}

function joinParts(parts: readonly WordPart[], state: State): string | null {
  const values = parts.map((part) => partValue(part, state));
  return values.includes(null) ? null : values.join('');
}

function partValue(part: WordPart, state: State): string | null {
  const variable = (name: string) => (name === 'PWD' ? state.folder : (state.variables.get(name) ?? null));

  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
      return joinParts(part.parts, state);
    case 'SimpleExpansion':
      return variable(part.text.slice(1));
    case 'ParameterExpansion':
      return part.operation || part.prefix || part.index ? null : variable(part.parameter);
    default:
      return null;
  }
}

function inputOf(redirects: readonly Redirection[], state: State): string | undefined {
  const redirect = redirects.findLast(({ type }) => type !== 'Redirect');

  if (redirect?.type === 'HereDoc') {
    // An expansion that cannot be known stays as it was written.
    const { parts, text } = redirect.body;
    const body = parts?.map((part) => partValue(part, state) ?? part.text).join('') ?? text;
    return redirect.operator === '<<-' ? body.replace(/^\t+/gm, '') : body;
  }

  const text = redirect?.target && valueOf(redirect.target, state);
  return typeof text === 'string' ? `${text}\n` : undefined;
}

function outputOf(name: string, args: Arguments, input: string | undefined): string | undefined {
  if (name === 'tee' || (name === 'cat' && args.length === 0)) return input;

  const isPlain = args.every((arg) => arg !== null && !/^-[neE]+$|\\/.test(arg));
  return name === 'echo' && isPlain ? `${args.join(' ')}\n` : undefined;
}

function written(path: string, text: string | undefined, isAppended: boolean): FileChange {
  if (!isAppended) return { path, status: 'created', content: text, mayHaveExisted: true };

  const added = text === undefined ? undefined : linesOf(text).map((line) => `+${line}`);
  return { path, status: 'edited', diff: added && ['@@ end of file', ...added].join('\n') };
}

function redirectChanges(redirects: readonly Redirection[], output: string | undefined, state: State): FileChange[] {
  return redirects.flatMap((redirect) => {
    const path = redirect.type === 'Redirect' && redirect.target && valueOf(redirect.target, state);
    if (!path || !/^&?>[>|]?$/.test(redirect.operator) || /^nul$/i.test(path)) return [];

    const { descriptor } = redirect;
    const isOutput = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
    return written(path, isOutput ? output : undefined, redirect.operator.endsWith('>>'));
  });
}

/** Parts options from operands. An option that matches `takesValue` uses up the next argument. */
function split(args: Arguments, takesValue?: RegExp): { options: string[]; operands: Arguments } {
  const options: string[] = [];
  const operands: Arguments = [];

  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? null;
    if (arg === '--') return { options, operands: [...operands, ...args.slice(index + 1)] };

    if (arg === null || !/^-./.test(arg)) operands.push(arg);
    else if (options.push(arg) && takesValue?.test(arg)) index++;
  }

  return { options, operands };
}

const known = (operands: Arguments) => operands.filter((operand): operand is string => Boolean(operand));
const hasOption = (options: string[], pattern: RegExp) => options.some((option) => pattern.test(option));

function remove(args: Arguments): FileChange[] {
  const { options, operands } = split(args);
  return hasOption(options, /^(--cached|--dry-run|-n)$/)
    ? []
    : known(operands).map((path) => ({ path, status: 'deleted' }));
}

/** The source and destination of each file that `mv` or `cp` is given. */
function transfers(args: Arguments): [from: string, to: string][] {
  const { options, operands } = split(args);
  const isReversed = hasOption(options, /^-\w*t$/);
  const target = isReversed ? operands.shift() : operands.pop();
  if (!target || hasOption(options, /^(--dry-run|-n|--target)/)) return [];

  const hasExtension = (path: string) => /.\.\w+$/.test(baseName(path));
  const isFolder = isReversed || operands.length > 1 || /(^|\/)(\.\.?|~)?$/.test(target);

  return known(operands).map((from) => {
    const goesInto = isFolder || (hasExtension(from) && !baseName(target).includes('.') && !from.startsWith(target));
    return [from, goesInto ? `${target}/${baseName(normalisePath(from))}` : target];
  });
}

const move: Program = (args) =>
  transfers(args).map(([movedFrom, path]) => ({ path, movedFrom, status: 'created', diff: '', mayHaveExisted: true }));

/** `sed` and `perl` take their script from an option, or else from the first operand. */
function inPlaceEditor(inPlace: RegExp, script: RegExp): Program {
  return (args) => {
    // The `sed` of macOS wants a suffix for its backup after `-i`.
    const rest = args.filter((arg, index) => !(args[index - 1] === '-i' && /^(\.\w+)?$/.test(arg ?? '-')));
    const { options, operands } = split(rest, script);
    if (!hasOption(options, inPlace)) return [];

    const hasScript = hasOption(options, script) || hasOption(options, /^--(expression|file)=/);
    return known(operands.slice(hasScript ? 0 : 1)).map((path) => ({ path, status: 'edited' }));
  };
}

const sed = inPlaceEditor(/^(-[Ernsuz]*i|--in-place)/, /^(-[Ernsuz]*[ef]|--expression|--file)$/);

const git: Program = (args) => {
  const [folder, [action, ...rest]] = args[0] === '-C' ? [args[1], args.slice(2)] : ['.', args];
  const changes = action === 'rm' ? remove(rest) : action === 'mv' ? move(rest, undefined) : [];
  if (!folder) return [];

  return changes.map(({ path, movedFrom, ...change }) => ({
    ...change,
    path: joinPath(folder, path),
    movedFrom: movedFrom && joinPath(folder, movedFrom),
  }));
};

const programs = new Map<string, Program>(
  Object.entries({
    rm: remove,
    unlink: remove,
    mv: move,
    cp: (args) => transfers(args).map(([, path]) => written(path, undefined, false)),
    touch: (args) => known(split(args, /^-[drt]$/).operands).map((path) => written(path, undefined, false)),
    tee(args, input) {
      const { options, operands } = split(args);
      return known(operands).map((path) => written(path, input, hasOption(options, /^(-\w*a|--append)/)));
    },
    sed,
    gsed: sed,
    perl: inPlaceEditor(/^-[\dalnpw]*i/, /^-[\dalnpw]*[eE]$/),
    git,
  } satisfies Record<string, Program>),
);
