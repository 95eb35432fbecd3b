import { type Token, tokenizer } from 'acorn';
import type { ToolCall, ToolPart } from '../../model/session.ts';
import { isObject, parseJson } from '../json-lines.ts';
import { splitRunReport, type ToolResult } from '../native/results.ts';
import { firstLine, toolCall } from '../native/tool-call.ts';
import { integerOf, objectOf } from '../native/values.ts';
import { namedCall } from './arguments.ts';

// In code mode, Codex has one tool, `exec`, whose JavaScript calls the others as `tools.exec_command({ cmd: 'ls' })`.
// The script is never run: only values that are written out in it are read.

interface Lexeme {
  /** Such as `name`, `string`, `const` or `(`. */
  label: string;
  value?: unknown;
}

interface Cursor {
  lexemes: Lexeme[];
  index: number;
  constants: Map<unknown, unknown>;
  /** The script does something that its calls do not show. */
  hasLogic: boolean;
}

const maxNesting = 12;
const maxCalls = 50;
const logic = /^(?:for|while|if|try|switch|function|=>|\?|\$\{|cut)$/;
const keywordValues = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

/** A recorder may cut a script short, most often within a string, whose opening is then kept. */
function lexemesOf(script: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  let end = 0;

  try {
    for (const token of tokenizer(script, { ecmaVersion: 'latest' })) {
      lexemes.push({ label: token.type.label, value: (token as Token & Lexeme).value });
      end = token.end;
    }
  } catch {
    const value = parseJson(`${firstLine(script.slice(end)).replace(/\\+$/, '')}"`);
    if (typeof value === 'string') lexemes.push({ label: 'string', value });
    lexemes.push({ label: 'cut' });
  }

  return lexemes;
}

/** Moves past the next lexemes if they have these labels. */
function skip(cursor: Cursor, ...labels: string[]): boolean {
  const isNext = labels.every((label, offset) => cursor.lexemes[cursor.index + offset]?.label === label);
  if (isNext) cursor.index += labels.length;
  return isNext;
}

function previousValue(cursor: Cursor, distance = 1): unknown {
  return cursor.lexemes[cursor.index - distance]?.value;
}

/** Each constant is used once, so that the calls cannot be much longer than their script. */
function takeConstant({ constants }: Cursor, name: unknown): unknown {
  const value = constants.get(name);
  constants.delete(name);
  return value;
}

function readObject(cursor: Cursor, depth: number): unknown {
  const entries: [string, unknown][] = [];

  while (skip(cursor, 'name') || skip(cursor, 'string')) {
    const key = String(previousValue(cursor));
    entries.push([key, skip(cursor, ':') ? readValue(cursor, depth + 1) : takeConstant(cursor, key)]);
    if (!skip(cursor, ',')) break;
  }

  if (!skip(cursor, '}') || entries.some(([, value]) => value === undefined)) cursor.hasLogic = true;
  return Object.fromEntries(entries);
}

function readArray(cursor: Cursor, depth: number): unknown {
  const items: unknown[] = [];

  for (let item; (item = readValue(cursor, depth + 1)) !== undefined; skip(cursor, ',')) items.push(item);
  return skip(cursor, ']') ? items : undefined;
}

/** Undefined where the value is computed. */
function readValue(cursor: Cursor, depth = 0): unknown {
  const { label = '', value: name } = cursor.lexemes[cursor.index] ?? {};
  let value: unknown;

  if (depth > maxNesting) return undefined;
  if (skip(cursor, '{')) value = readObject(cursor, depth);
  else if (skip(cursor, '[')) value = readArray(cursor, depth);
  else if (skip(cursor, 'string') || skip(cursor, 'num')) value = previousValue(cursor);
  else if (skip(cursor, '`', 'template', '`')) value = previousValue(cursor, 2);
  else if (keywordValues.has(label) && skip(cursor, label)) value = keywordValues.get(label);
  else if (cursor.constants.has(name) && skip(cursor, 'name')) value = takeConstant(cursor, name);

  const isComputed = /^(?:\+\/-|\.|\()$/.test(cursor.lexemes[cursor.index]?.label ?? '');
  return isComputed || typeof value === 'bigint' ? undefined : value;
}

function callsIn(script: string): { calls: ToolCall[]; hasLogic: boolean } {
  const lexemes = lexemesOf(script);
  const hasLogic = lexemes.some(({ label }) => logic.test(label));
  const cursor: Cursor = { lexemes, index: 0, constants: new Map(), hasLogic };
  const calls: ToolCall[] = [];

  while (cursor.index < lexemes.length && calls.length < maxCalls) {
    if (skip(cursor, 'const', 'name', '=')) {
      const name = previousValue(cursor, 2);
      const value = readValue(cursor);
      if (value !== undefined) cursor.constants.set(name, value);
    } else if (lexemes[cursor.index]?.value === 'tools' && skip(cursor, 'name', '.', 'name', '(')) {
      const name = String(previousValue(cursor, 2));
      const given = readValue(cursor);
      cursor.hasLogic ||= given === undefined;
      calls.push(namedCall(name, given));
    } else cursor.index++;
  }

  return { calls, hasLogic: cursor.hasLogic || cursor.index < lexemes.length };
}

/**
 * One call that stands for all that a script does: an edit if it edits, and otherwise of the kind of its first call.
 * `isShownApart` names the calls that the log also reports on their own. The script stays where it says more.
 */
export function scriptCall(script: string, isShownApart: (call: ToolCall) => boolean = () => false): ToolCall {
  const found = callsIn(script);
  const calls = found.calls.filter((call) => call.input.length + call.subject.length > 0 && !isShownApart(call));
  const main = calls.find(({ kind }) => kind === 'edit') ?? calls[0];
  const source: ToolPart = { type: 'code', language: 'javascript', text: script };

  if (!main) return { ...toolCall('exec', {}, 'other'), subject: firstLine(script), input: [source] };

  const needsSource = found.hasLogic || calls.some(({ kind }) => kind === 'other');
  return { ...main, name: 'exec', input: [...calls.flatMap(({ input }) => input), ...(needsSource ? [source] : [])] };
}

/** A script often prints a command's whole result as a line of JSON, which may be a settled promise. */
function unwrapLine(line: string): ToolResult {
  const printed = line.startsWith('{') ? parseJson(line) : undefined;
  const { output, exit_code } = objectOf(objectOf(printed).value ?? printed);
  const isRun = typeof output === 'string' && (exit_code !== undefined || /"(?:chunk|session)_id"/.test(line));

  if (isRun) return { text: output.trimEnd(), exitCode: integerOf(exit_code) };
  return { text: isObject(printed) && Object.keys(printed).length === 0 ? '' : line };
}

/** What a script printed, with the exit code of its first command that failed. */
export function scriptResult(text: string): ToolResult {
  const run = splitRunReport(text);
  const lines = (run?.output ?? text).split('\n').map(unwrapLine);
  const exitCodes = lines.flatMap(({ exitCode }) => exitCode ?? []);

  return {
    text: lines.map((line) => line.text).join('\n'),
    exitCode: exitCodes.find(Boolean) ?? exitCodes[0],
    status: run?.report.startsWith('Script failed') ? 'failed' : undefined,
  };
}
