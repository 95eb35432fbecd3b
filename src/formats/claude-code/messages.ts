import type { Prompt } from '../../model/session.ts';
import type { JsonObject } from '../json-lines.ts';
import { contentsOf, imagesIn, textOf, textsIn } from '../native/parts.ts';
import { type ThreadEntry, isPrompt, notice, notices } from '../native/thread.ts';
import { arrayOf, firstString, integerOf, objectOf, stringOf } from '../native/values.ts';
import { splitUserText, withoutWrappers } from '../user-text.ts';

function publishedEntries(text: string) {
  return splitUserText(text).filter(({ kind }) => kind !== 'context');
}

/** What came in under the user's name. `record` says who really sent it. */
export function userEntries(content: unknown, record: JsonObject): ThreadEntry[] {
  const sender = stringOf(objectOf(record.origin).kind);
  const isFromPerson = sender === '' || sender === 'human';

  if (record.isCompactSummary) return [notice('compaction', textOf(content))];
  if (record.isMeta && isFromPerson) return [];

  const contents = contentsOf(content);
  const images = imagesIn(contents);
  const entries = textsIn(contents).flatMap(publishedEntries);
  const asNotice = (entry: ThreadEntry) => (isPrompt(entry) ? notice('status', withoutWrappers(entry.text)) : entry);
  if (!isFromPerson) return [...entries.map(asNotice), ...images];

  // One message is one turn, however many blocks it came in.
  const prompts = entries.filter(isPrompt);
  const [first] = prompts;
  const text = prompts.map((prompt) => prompt.text).join('\n\n');
  const prompt: Prompt = { kind: first?.kind ?? 'text', text, ...(images.length > 0 && { images }) };

  if (!first) return images.length > 0 ? [...entries, prompt] : entries;
  return entries.flatMap((entry): ThreadEntry[] => (!isPrompt(entry) ? [entry] : entry === first ? [prompt] : []));
}

/** Any block of a response but a tool's call or result. */
export function assistantEntries(block: JsonObject, record: JsonObject, model: string): ThreadEntry[] {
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

export function systemEntries(record: JsonObject): ThreadEntry[] {
  const content = stringOf(record.content);

  switch (record.subtype) {
    case 'compact_boundary':
      return [notice('compaction', '')];
    case 'local_command':
      return publishedEntries(content).map((entry) => (entry.kind === 'text' ? notice('status', entry.text) : entry));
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
export function attachmentEntries(attachment: JsonObject): ThreadEntry[] {
  switch (attachment.type) {
    case 'queued_command':
      return userEntries(attachment.prompt, attachment);
    case 'hook_blocking_error':
      return notices('error', stringOf(objectOf(attachment.blockingError).blockingError));
    case 'hook_non_blocking_error':
      return notices('error', firstString(attachment.stderr, attachment.stdout));
    default:
      return [];
  }
}
