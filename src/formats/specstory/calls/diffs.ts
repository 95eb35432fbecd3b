import type { ToolPart } from '../../../model/session.ts';
import { hunksOf, type Diff } from '../../native/diffs.ts';
import type { CallDraft } from './draft.ts';

/** One file's section of a Codex patch, which may open with the file's new name. */
function patchedFile(file: Omit<Diff, 'text'>, section: string): Diff {
  const [line = '', path] = /^\*\*\* Move to: (.*)\n?/.exec(section) ?? [];
  const text = section.slice(line.length).replace(/\n\*\*\* End of File$/, '');
  return { ...file, ...(path && file.path && { path, movedFrom: file.path }), text };
}

function unifiedDiff(text: string): Diff {
  const [, from, to] = /^--- (\S*).*\n\+\+\+ (\S*)/m.exec(text.slice(0, 3000)) ?? [];
  const change = from === '/dev/null' ? 'created' : to === '/dev/null' ? 'deleted' : undefined;
  return { type: 'diff', ...(change && { change }), text: hunksOf(text) };
}

export function diffPart({ call, patchedFile: file }: CallDraft, text: string): ToolPart {
  if (file) return patchedFile(file, text);
  if (/^(?:Index: |diff --git |--- .*\n\+\+\+ )/.test(text)) return unifiedDiff(text);

  // Gemini and Qwen label the new text a diff.
  const isNewText = call.name === 'replace' ? !text.startsWith('@@') : call.name === 'edit' && !/^[-+@ ]/.test(text);
  if (isNewText) return { type: 'code', text };

  // Cursor puts a space after each line's sign.
  const isSpaced = /^(?:edit_file|search_replace|write$)/.test(call.name) && !/^[-+ ][^ \n]/m.test(text);
  return { type: 'diff', text: isSpaced ? text.replace(/(?<=^|\n)([-+ ]) /g, '$1') : text };
}

/**
 * Whether a diff is known to be what the agent sent: a patch, or the old and the new text of a replacement. One with
 * line numbers or neighbouring lines was made by the tool, as is every diff of the Cursor editor.
 */
export function isRequestedDiff({ call, patchedFile: file, isFromEditor }: CallDraft, text: string): boolean {
  if (file) return true;
  if (isFromEditor || /delete/i.test(call.name) || /^(?:@@|--- |Index: )/m.test(text)) return false;
  return !/^ /m.test(text) || !/^[-+]/m.test(text);
}
