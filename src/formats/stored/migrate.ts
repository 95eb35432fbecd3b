import type { Session, ToolCall, ToolPart } from '../../model/session.ts';
import { partText, walkSession } from '../../model/walk.ts';
import { turnOpening } from '../user-text.ts';

/** The agents' own logs gave a diff line numbers, or a deleted file's text, only in the result. */
function isNativeInput(part: ToolPart): boolean {
  if (part.type !== 'diff') return true;

  const isDeletedFile = part.text.startsWith('-') && !/^[^-]/m.test(part.text);
  return !isDeletedFile && !/^@@ -\d/m.test(part.text);
}

/** In Markdown, a diff may be a result, and so may any fence after the first. */
function isSpecStoryInput(part: ToolPart, index: number): boolean {
  if (part.type === 'diff') return false;
  return index === 0 || part.type === 'fields' || part.type === 'checklist';
}

function recordRequest(call: ToolCall, format: string): void {
  const isSpecStory = format === 'specstory';
  const input = call.input.filter(isSpecStory ? isSpecStoryInput : isNativeInput);

  const { subject, path } = call;
  const isEdit = call.kind === 'edit' || call.kind === 'write';
  const isPathFromResult = isSpecStory && isEdit && path && call.output.some((part) => partText(part).includes(path));
  const isInputWhole = input.length === call.input.length;
  if (isInputWhole && !isPathFromResult) return;

  call.requested = {
    ...(isPathFromResult ? { subject: '' } : { subject, ...(path && { path }) }),
    input: isPathFromResult
      ? input.map((part) => (part.type === 'code' ? { type: 'code', text: part.text } : part))
      : input,
  };
}

/** Version 1 wrote that a file was deleted or moved in the first line of its diff. */
function withChangeAsField(part: ToolPart): ToolPart {
  if (part.type !== 'diff') return part;
  if (part.text === '@@ deleted') return { ...part, change: 'deleted', text: '' };

  const [line = '', movedFrom] = /^@@ moved from (.+)\n?/.exec(part.text) ?? [];
  return movedFrom ? { ...part, movedFrom, text: part.text.slice(line.length) } : part;
}

/**
 * Version 1 did not record what came from a call's result, so whatever may have done so is marked as such. It also took
 * some injected messages, which may hold a command's output, for prompts.
 */
export function migrateVersion1(session: Session): Session {
  for (const { block } of walkSession(session)) {
    if (block.type !== 'tool') continue;
    block.input = block.input.map(withChangeAsField);
    recordRequest(block, session.format);
  }

  if (session.format === 'csm') return session;
  return {
    ...session,
    turns: session.turns.map((turn) => ({ ...turn, ...(turn.prompt && turnOpening(turn.prompt)) })),
  };
}
