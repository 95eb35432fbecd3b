import type { Code, Paragraph } from 'mdast';
import { type MarkdownBlock, text } from '../../markdown/tree.ts';
import { failureOf, noticeLabels, subjectOf } from '../../model/labels.ts';
import { relativePath } from '../../model/changes.ts';
import { providerOf, toolLabel } from '../../model/providers.ts';
import type {
  Block,
  ChecklistItem,
  Field,
  Image,
  Notice,
  Session,
  Subagent,
  ToolCall,
  ToolPart,
} from '../../model/session.ts';
import { clipped, oneLine, printable } from '../../model/text.ts';
import { blockAnchor, partText } from '../../model/walk.ts';
import { isConversation } from '../excerpt.ts';
import { bold, bullets, type DocumentBlock, inlineCode, italic, line, link, listItem, quoted } from './nodes.ts';
import { fromMarkdown, fromPrompt } from './prose.ts';

/** Where a block stands. */
export interface BlockContext {
  session: Session;
  permalink: string | null;
  anchor: string;
  /** Folds cannot nest, so a subagent's follow its call, with one arrow for each level. */
  depth: number;
}

const titleLength = 160;

export function convertBlocks(blocks: Block[], parent: BlockContext): DocumentBlock[] {
  return blocks.flatMap((block, index): DocumentBlock | DocumentBlock[] => {
    const context = { ...parent, anchor: blockAnchor(parent.anchor, index) };

    switch (block.type) {
      case 'text':
        return context.depth === 0 ? fromMarkdown(block.text) : fold('Reply', fromMarkdown(block.text), context);
      case 'thinking':
        return fold('Thinking', fromMarkdown(block.text), context);
      case 'tool':
        if (context.depth === 0 && isConversation(block)) return exchange(block, context);
        return [toolFold(block, context), ...(block.subagent ? convertSubagent(block.subagent, context) : [])];
      case 'subagent':
        return convertSubagent(block, context);
      case 'image':
        return imageNote(block, context);
      case 'notice':
        return noticeFold(block, context);
      case 'omitted':
        return [];
    }
  });
}

export function codeBlock(value: string, lang = ''): Code[] {
  return value.trim() ? [{ type: 'code', lang, value: printable(value).replace(/\n$/, '') }] : [];
}

export function imageNote({ data }: Image, { permalink, anchor }: BlockContext): Paragraph {
  if (data === null || !permalink) return line(italic('An image, which is not published.'));
  return line(link(`${permalink}#${anchor}`, italic('An image: see it on the site')));
}

export function noticeFold({ kind, text }: Notice, context: BlockContext): DocumentBlock {
  return fold(noticeLabels[kind], kind === 'compaction' ? fromMarkdown(text) : codeBlock(text), context);
}

/** With nothing to unfold, it is only a line. */
function fold(name: string, children: MarkdownBlock[], { depth }: BlockContext): DocumentBlock {
  const title = '↳ '.repeat(depth) + name;
  return children.length === 0 ? line(italic(title)) : { type: 'fold', title, children };
}

function convertSubagent({ name, model, prompt, blocks }: Subagent, parent: BlockContext): DocumentBlock[] {
  const context = { ...parent, depth: parent.depth + 1 };
  const title = oneLine(['Subagent', name, model].filter(Boolean).join(' · '));
  return [fold(title, quoted(fromPrompt(prompt ?? '')), context), ...convertBlocks(blocks, context)];
}

/** A question or a plan, and what the person said to it. */
function exchange(call: ToolCall, context: BlockContext): MarkdownBlock[] {
  const { kind, input, output, outcome, subject } = call;
  const asked = input.length > 0 ? convertParts(input, call, context) : fromPrompt(subject);

  const answers = output.flatMap((part): MarkdownBlock[] => {
    if (part.type !== 'fields')
      return part.type === 'plain' ? fromPrompt(part.text) : convertParts([part], call, context);

    const hasSeveral = part.fields.length > 1;
    return part.fields.flatMap(({ name, value }) => [
      ...(hasSeveral ? [line(italic(oneLine(name)))] : []),
      ...fromPrompt(value),
    ]);
  });

  const verdicts = {
    ok: kind === 'approval' && 'Approved',
    refused: 'Refused',
    cancelled: 'Cancelled',
    failed: 'Failed',
  };
  const verdict = (outcome && verdicts[outcome.status]) || (answers.length > 0 && 'Answer');

  return [
    line(bold(kind === 'question' ? 'Question' : 'Plan for approval')),
    ...asked,
    ...(verdict ? [line(bold(verdict))] : []),
    ...quoted(answers),
  ];
}

function toolFold(call: ToolCall, context: BlockContext): DocumentBlock {
  const label = oneLine(toolLabel(providerOf(context.session.provider), call));
  const subject = oneLine(subjectOf(call, context.session));
  const title = [label, subject].filter(Boolean).join(': ');

  const isCutOff = title.length > titleLength && !call.input.some((part) => partText(part).includes(call.subject));
  const isPathMissing = call.path && !subject.includes(relativePath(call.path, context.session));
  const remarks = new Set([isCutOff && call.subject, call.description, isPathMissing && call.path]);
  const [input, output] = [convertParts(call.input, call, context), convertParts(call.output, call, context)];

  const body = [
    ...[...remarks].flatMap((remark) => (remark && oneLine(remark) ? line(oneLine(remark)) : [])),
    ...input,
    ...(input.length > 0 && output.length > 0 ? [line(italic('Output'))] : []),
    ...output,
  ];
  const failure = failureOf(call.outcome);
  return fold(clipped(title, titleLength) + (failure ? ` (${failure})` : ''), body, context);
}

function convertParts(parts: ToolPart[], call: ToolCall, context: BlockContext): MarkdownBlock[] {
  return parts.flatMap((part): MarkdownBlock[] => {
    switch (part.type) {
      case 'command':
        return codeBlock(part.text, 'bash');
      case 'code':
        return [...caption(part, call, context), ...codeBlock(part.text, part.language ?? part.path ?? call.path)];
      case 'diff':
        return [...caption(part, call, context), ...codeBlock(part.text, 'diff')];
      case 'plain':
        return codeBlock(part.text);
      case 'markdown':
        return fromMarkdown(part.text);
      case 'image':
        return [imageNote(part, context)];
      case 'checklist':
        return part.items.length === 0 ? [] : [{ type: 'list', children: part.items.map(checklistItem) }];
      case 'question': {
        const options = part.options.map(({ text, description }) =>
          oneLine(description ? `${text}: ${description}` : text),
        );
        return [...fromPrompt(part.text), ...bullets(options.map((option) => line(option)))];
      }
      case 'fields':
        return convertFields(part.fields);
    }
  });
}

/** The file that a part shows, unless the call has named it, and whether it was deleted or moved. */
function caption(
  part: Extract<ToolPart, { type: 'code' | 'diff' }>,
  call: ToolCall,
  { session }: BlockContext,
): Paragraph[] {
  const shown = (path = '') => inlineCode(oneLine(relativePath(path, session)));
  const path = shown(part.path ?? call.path);

  if (part.type === 'diff' && part.change === 'deleted') return [line('Deleted ', path)];
  if (part.type === 'diff' && part.movedFrom) return [line('Moved ', shown(part.movedFrom), ' to ', path)];
  return path && part.path && part.path !== call.path ? [line(path)] : [];
}

function checklistItem({ text: words, status }: ChecklistItem) {
  const label = text(oneLine(words) + (status === 'active' ? ' (in progress)' : ''));
  const isStruck = status === 'cancelled' && label.value;
  return listItem([line(isStruck ? { type: 'delete', children: [label] } : label)], status === 'done');
}

function convertFields(fields: Field[]): MarkdownBlock[] {
  const isLong = ({ value }: Field) => value.length > 200 || /[\r\n]/.test(value);
  const short = fields.filter((field) => !isLong(field));

  return [
    ...bullets(short.map(({ name, value }) => line(`${oneLine(name)}: `, inlineCode(printable(value))))),
    ...fields.filter(isLong).flatMap(({ name, value }) => [line(`${oneLine(name)}:`), ...codeBlock(value)]),
  ];
}
