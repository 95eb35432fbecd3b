import type { Session, ToolCall, ToolPart } from '../model/session.ts';
import { partText, walkSession } from '../model/walk.ts';
import { numberedParts } from './native/numbered.ts';
import { firstLine } from './native/tool-call.ts';
import { fillFromResult } from './provenance.ts';

// One plain argument: no variable, pattern or operator, which could make it stand for several files.
const word = String.raw`(?:[^\s'"\`|&;<>$*?{-][^\s'"\`|&;<>$*?{]*|'[^']+'|"[^"$\`]+")`;
const range = String.raw`sed -n ['"]?(\d{1,9}),(\d{1,9}|\$)p['"]?`;
const excerpt = String.raw`(?:${range}|(?:head|tail)(?: -n ?\+?\d+| -\d+)?)`;
const printer = String.raw`(?:cat(?: -n)?|nl(?: -ba)?|Get-Content(?: -Raw)?(?: -(?:Literal)?Path)?|${excerpt})`;
const fileRead = new RegExp(String.raw`^(?:cd ${word} && )?${printer} (?<file>${word})(?: \| ${excerpt})?$`);
const firstRange = new RegExp(range);

/** Blank lines are trimmed from output, so its lines are numbered only if all that were asked for are there. */
function firstLineOf(command: string, text: string): { firstLine?: number } {
  const [, start, end] = firstRange.exec(command) ?? [];
  const isWhole = text.split('\n').length === Number(end) - Number(start) + 1;
  return isWhole ? { firstLine: Number(start) } : {};
}

/** The output of a command that only prints a file, such as `cat` or `sed -n`, is that file's code. */
function showFileRead(call: ToolCall): void {
  const [command, ...otherCommands] = call.input.filter((part) => part.type === 'command');
  const [printed, ...rest] = call.output;
  const hasFailed = call.outcome !== undefined && call.outcome.status !== 'ok';
  if (!command || otherCommands.length > 0 || printed?.type !== 'plain' || hasFailed) return;

  const path = fileRead.exec(command.text)?.groups?.file?.replace(/^['"]|['"]$/g, '');
  const { text } = printed;
  if (!path || /^(?:cat|sed|head|tail|nl|Get-Content) ?: /.test(text) || text.includes('\x1b')) return;

  const isNumbered = /(?:^|&& )(?:cat -n|nl) /.test(command.text);
  const code: ToolPart = { type: 'code', path, text, ...firstLineOf(command.text, text) };
  call.output = [...(isNumbered ? numberedParts(text, path) : [code]), ...rest];
}

function pathsInResult({ output }: ToolCall): string[] {
  const list = /^Success\. Updated the following files:((?:\n[AMD] .+)+)/m.exec(output.map(partText).join('\n'))?.[1];
  const listed = list?.split(/\n[AMD] /).slice(1) ?? [];
  return [...listed, ...output.flatMap((part) => ('path' in part && part.path) || [])];
}

/** Only a path is taken from a result: any other line, copied out of its context, could be a secret that goes unseen. */
function fillSubject(call: ToolCall): void {
  const [given] = call.input.flatMap((part) => ('path' in part && part.path) || ('text' in part && part.text) || []);
  call.subject = firstLine(call.description ?? given ?? '');
  if (call.subject) return;

  const [path, ...others] = new Set(pathsInResult(call));
  const subject = firstLine(path ?? '') + (others.length > 0 ? ` and ${others.length} more` : '');
  if (path) fillFromResult(call, { subject, path });
}

/** Adds what can be told of a call from the call alone, whichever agent made it. */
export function addCallDetails(session: Session): void {
  for (const { block } of walkSession(session)) {
    if (block.type !== 'tool') continue;
    if (block.kind === 'shell') showFileRead(block);
    if (!block.subject) fillSubject(block);
  }
}
