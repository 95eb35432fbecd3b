import type { JsonObject } from '../json-lines.ts';
import { type TextOrImage, contentsOf, imageFrom, imagesIn, textOf, textsIn } from '../native/parts.ts';
import type { ThreadEntry } from '../native/thread.ts';
import { arrayOf, objectOf, stringOf } from '../native/values.ts';
import { isPassedOver } from '../wrappers.ts';
import { withoutDirectives } from './directives.ts';
import type { RolloutRecord } from './rollout.ts';

type Kind = 'prompt' | 'text' | 'thinking';

export interface CodexMessage {
  kind: Kind;
  /** The same words are logged as an item, as an event and for the model. The lowest rank is the best source. */
  rank: 0 | 1 | 2;
  contents: TextOrImage[];
}

function isInput({ role }: JsonObject): boolean {
  return role === 'user' || role === 'developer';
}

function modelMessage({ role, content }: JsonObject): CodexMessage | undefined {
  const contents = contentsOf(content);
  if (role === 'assistant') return { kind: 'text', rank: 2, contents };

  const typed = contents.filter((item) => typeof item !== 'string' || !isPassedOver(item));
  return role === 'user' ? { kind: 'prompt', rank: 2, contents: typed } : undefined;
}

function messageOf({ side, type, data }: RolloutRecord): CodexMessage | undefined {
  const message = (kind: Kind, rank: CodexMessage['rank'], ...contents: unknown[]) => ({
    kind,
    rank,
    contents: contents.flatMap(contentsOf),
  });

  switch (`${side} ${type}`) {
    case 'shown UserMessage': {
      // A skill or a mention only repeats a name that is in the text.
      const isSaid = (item: unknown) => !/^(skill|mention)$/.test(stringOf(objectOf(item).type));
      return message('prompt', 0, Array.isArray(data.content) ? data.content.filter(isSaid) : data.content);
    }
    case 'shown user_message': {
      if (data.kind === 'user_instructions' || data.kind === 'environment_context') return undefined;
      const images = [...arrayOf(data.images).map(stringOf), ...arrayOf(data.local_images).map(() => '')];
      return {
        kind: 'prompt',
        rank: 1,
        contents: [...contentsOf(data.message), ...images.map((url) => imageFrom(url))],
      };
    }
    case 'shown AgentMessage':
      return message('text', 0, data.content);
    case 'shown agent_message':
      return message('text', 1, data.message);
    case 'shown Reasoning':
      return message('thinking', 0, data.summary_text, data.raw_content);
    case 'shown agent_reasoning':
    case 'shown agent_reasoning_raw_content':
      return message('thinking', 1, data.text);
    case 'model reasoning':
      return message('thinking', 2, data.summary, data.content);
    case 'model message':
      return modelMessage(data);
    default:
      return undefined;
  }
}

export function messageEntries({ kind, contents }: CodexMessage, model: string): ThreadEntry[] {
  const text = textOf(textsIn(contents));
  const images = imagesIn(contents);

  if (kind === 'prompt') {
    return text || images.length > 0 ? [{ kind: 'text', text, ...(images.length > 0 && { images }) }] : [];
  }

  if (!text) return images;
  return [
    kind === 'text' ? { type: kind, text: withoutDirectives(text), ...(model && { model }) } : { type: kind, text },
    ...images,
  ];
}

/** The lines to take messages from: in each task, those of the best source for each kind of message. */
export function chooseMessages(lines: RolloutRecord[]): Map<RolloutRecord, CodexMessage> {
  const candidates: { line: RolloutRecord; message: CodexMessage; group: string }[] = [];
  const bestRanks = new Map<string, number>();
  let task = 0;

  for (const line of lines) {
    if (line.type === 'task_started') task++;
    const message = messageOf(line);
    if (!message || message.contents.length === 0) continue;

    const group = `${line.isBare ? 'bare' : task} ${message.kind}`;
    bestRanks.set(group, Math.min(message.rank, bestRanks.get(group) ?? Infinity));
    candidates.push({ line, message, group });
  }

  // The model's side holds injected text that no list can foresee, so it gives prompts only where nothing else does.
  // A task that the model has not answered yet may have its prompt's event still to come.
  const isUnanswered = task > 0 && !lines.some(({ side, data }) => side === 'model' && !isInput(data));
  const hasShownPrompts =
    isUnanswered || candidates.some(({ message }) => message.kind === 'prompt' && message.rank < 2);
  const chosen = new Map<RolloutRecord, CodexMessage>();
  let modelImages: TextOrImage[] = [];

  for (const { line, message, group } of candidates) {
    const isModelPrompt = message.kind === 'prompt' && message.rank === 2 && !line.isBare;
    if (message.rank === bestRanks.get(group) && !(isModelPrompt && hasShownPrompts)) chosen.set(line, message);

    // An event has only the path of an attached image. The model's copy, just before it, has the bytes.
    const images = imagesIn(message.contents);
    const lacksBytes = images.length === modelImages.length && images.some(({ data }) => data === null);
    if (lacksBytes) message.contents = [...textsIn(message.contents), ...modelImages];
    modelImages = isModelPrompt ? images : [];
  }

  return chosen;
}
