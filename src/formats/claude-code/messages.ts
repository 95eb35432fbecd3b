import type { Block, Prompt } from '../../model/session.ts';
import type { JsonObject } from '../json-lines.ts';
import { contentsOf, imagesIn, textOf, textsIn } from '../native/parts.ts';
import { notice, notices } from '../native/thread.ts';
import { arrayOf, firstString, integerOf, objectOf, stringOf } from '../native/values.ts';
import { splitUserText } from '../user-text.ts';

export type Piece = Prompt | Block;

function publishedPieces(text: string) {
  return splitUserText(text).filter(({ kind }) => kind !== 'context');
}

/** What came in under the user's name. `record` says who really sent it. */
export function userPieces(content: unknown, record: JsonObject): Piece[] {
  const sender = stringOf(objectOf(record.origin).kind);
  const isFromPerson = sender === '' || sender === 'human';

  if (record.isCompactSummary) return [notice('compaction', textOf(content))];
  if (record.isMeta && isFromPerson) return [];

  const contents = contentsOf(content);
  const images = imagesIn(contents);
  const pieces = textsIn(contents).flatMap(publishedPieces);
  if (!isFromPerson)
    return [...pieces.map((piece) => ('type' in piece ? piece : notice('status', piece.text))), ...images];

  // One message is one turn, however many blocks it came in.
  const prompts = pieces.filter((piece): piece is Prompt => !('type' in piece));
  const [first] = prompts;
  const text = prompts.map((prompt) => prompt.text).join('\n\n');
  const prompt: Prompt = { kind: first?.kind ?? 'text', text, ...(images.length > 0 && { images }) };

  if (!first) return images.length > 0 ? [...pieces, prompt] : pieces;
  return pieces.flatMap((piece): Piece[] => ('type' in piece ? [piece] : piece === first ? [prompt] : []));
}

/** Any block of a response but a tool's call or result. */
export function assistantPieces(block: JsonObject, record: JsonObject, model: string): Piece[] {
  if (block.type === 'thinking' || block.type === 'redacted_thinking') {
    const text = textOf(block.thinking);
    return text ? [{ type: 'thinking', text }] : [];
  }

  if (block.type === 'fallback') return notices('status', `Switched to ${stringOf(objectOf(block.to).model)}`);

  const text = textOf(block);
  if (record.isApiErrorMessage) return notices('error', text);
  if (objectOf(record.message).model === '<synthetic>') return notices('status', text);
  return text ? [{ type: 'text', text, ...(model && { model }) }] : imagesIn(contentsOf(block));
}

function errorText(error: unknown): string {
  const { formatted, message, status, error: body } = objectOf(error);
  const inner = objectOf(body);
  const fallback = integerOf(status) ? `The API answered with status ${integerOf(status)}` : 'The API request failed';
  return firstString(error, formatted, message, inner.message, objectOf(inner.error).message, fallback);
}

export function systemPieces(record: JsonObject): Piece[] {
  const content = stringOf(record.content);

  switch (record.subtype) {
    case 'compact_boundary':
      return [notice('compaction', '')];
    case 'local_command':
      return publishedPieces(content).map((piece) => (piece.kind === 'text' ? notice('status', piece.text) : piece));
    case 'api_error':
    case 'error':
      return notices('error', content || errorText(record.error));
    case 'api_refusal':
      return notices('error', firstString(record.apiRefusalExplanation, content));
    case 'stop_hook_summary':
      return notices('error', arrayOf(record.hookErrors).map(stringOf).join('\n'));
    // Its text is a link that gives control of the session.
    case 'bridge_status':
      return [];
  }

  const isProgress = /^Running \S+\.\.\.$/.test(content);
  return record.isMeta || isProgress ? [] : notices(record.level === 'error' ? 'error' : 'status', content);
}

/** Attachments are injected context, but for a prompt sent mid-turn and the hook failures that the person saw. */
export function attachmentPieces(attachment: JsonObject): Piece[] {
  switch (attachment.type) {
    case 'queued_command':
      return userPieces(attachment.prompt, attachment);
    case 'hook_blocking_error':
      return notices('error', stringOf(objectOf(attachment.blockingError).blockingError));
    case 'hook_non_blocking_error':
      return notices('error', firstString(attachment.stderr, attachment.stdout));
    default:
      return [];
  }
}
