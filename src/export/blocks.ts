import { failureOf, subjectOf } from '../model/calls.ts';
import { relativePath } from '../model/changes.ts';
import { noticeLabels } from '../model/notices.ts';
import { providerOf, toolLabel } from '../model/providers.ts';
import type { Block, Image, Notice, Session, Subagent, ToolCall, ToolPart } from '../model/session.ts';
import { clipped, oneLine, printable } from '../model/text.ts';
import { blockAnchor, partText } from '../model/walk.ts';
import { bullets, type Code, type Flow, type Fold, paragraph, type Piece, quoted } from './pieces.ts';
import { markdownPieces, typedPieces } from './prose.ts';

/** Where a block stands. */
export interface Place {
  session: Session;
  permalink: string;
  anchor: string;
  /** Folds cannot nest, so a subagent's follow its call, with one arrow for each level. */
  depth: number;
}

const titleLength = 160;

export function blockPieces(blocks: Block[], parent: Place): Piece[] {
  return blocks.flatMap((block, index) => {
    const place = { ...parent, anchor: blockAnchor(parent.anchor, index) };

    switch (block.type) {
      case 'text':
        return place.depth === 0 ? markdownPieces(block.text) : [fold('Reply', markdownPieces(block.text), place)];
      case 'thinking':
        return [fold('Thinking', markdownPieces(block.text), place)];
      case 'tool':
        return [toolFold(block, place), ...(block.subagent ? subagentPieces(block.subagent, place) : [])];
      case 'subagent':
        return subagentPieces(block, place);
      case 'image':
        return [imageNote(block, place)];
      case 'notice':
        return [fold(noticeLabels[block.kind], noticeBody(block), place)];
      case 'omitted':
        return [];
    }
  });
}

export function code(text: string, language?: string): Code[] {
  return text.trim() ? [{ type: 'code', text: printable(text).replace(/\n$/, ''), language }] : [];
}

export function imageNote({ data }: Image, { permalink, anchor }: Place): Flow {
  if (data === null) return paragraph({ text: 'An image, which is not published.', italic: true });
  return paragraph({ text: 'An image: see it on the site', italic: true, href: `${permalink}#${anchor}` });
}

/** With nothing to unfold, it is only a line. */
function fold(title: string, children: Flow[], { depth }: Place): Fold | Flow {
  const text = '↳ '.repeat(depth) + title;
  return children.length === 0 ? paragraph({ text, italic: true }) : { type: 'fold', title: text, children };
}

function noticeBody({ kind, text }: Notice): Flow[] {
  return kind === 'compaction' ? markdownPieces(text) : code(text);
}

function subagentPieces({ name, model, prompt, blocks }: Subagent, parent: Place): Piece[] {
  const place = { ...parent, depth: parent.depth + 1 };
  const title = oneLine(['Subagent', name, model].filter(Boolean).join(' · '));
  return [fold(title, quoted(typedPieces(prompt ?? '')), place), ...blockPieces(blocks, place)];
}

function toolFold(call: ToolCall, place: Place): Piece {
  const label = oneLine(toolLabel(providerOf(place.session.provider), call));
  const subject = oneLine(subjectOf(call, place.session));
  const line = [label, subject].filter(Boolean).join(': ');

  const isCutOff = line.length > titleLength && !call.input.some((part) => partText(part).includes(call.subject));
  const pathIsUnsaid = call.path && !subject.includes(relativePath(call.path, place.session));
  const asides = new Set([isCutOff && call.subject, call.description, pathIsUnsaid && call.path]);
  const pieces = (parts: ToolPart[]) => parts.flatMap((part) => partPieces(part, call, place));
  const [input, output] = [pieces(call.input), pieces(call.output)];

  const body = [
    ...[...asides].flatMap((aside) => (aside && oneLine(aside) ? paragraph({ text: oneLine(aside) }) : [])),
    ...input,
    ...(input.length > 0 && output.length > 0 ? [paragraph({ text: 'Output', italic: true })] : []),
    ...output,
  ];
  const failure = failureOf(call.outcome);
  return fold(clipped(line, titleLength) + (failure ? ` (${failure})` : ''), body, place);
}

function partPieces(part: ToolPart, call: ToolCall, place: Place): Flow[] {
  const path = 'path' in part && part.path && part.path !== call.path ? relativePath(part.path, place.session) : '';
  const caption = path ? [paragraph({ text: oneLine(path), code: true })] : [];

  switch (part.type) {
    case 'command':
      return code(part.text, 'bash');
    case 'code':
      return [...caption, ...code(part.text, part.language ?? part.path ?? call.path)];
    case 'diff':
      return [...caption, ...code(part.text, 'diff')];
    case 'plain':
      return code(part.text);
    case 'markdown':
      return markdownPieces(part.text);
    case 'image':
      return [imageNote(part, place)];
    case 'checklist': {
      const items = part.items.map(({ text, status }) => ({
        checked: status === 'done',
        spans: [
          { text: oneLine(text) + (status === 'active' ? ' (in progress)' : ''), strike: status === 'cancelled' },
        ],
        children: [],
      }));
      return items.length === 0 ? [] : [{ type: 'list', items }];
    }
    case 'question':
      return [
        paragraph({ text: oneLine(part.text) }),
        ...bullets(
          part.options.map(({ text, description }) => [{ text: oneLine([text, description ?? []].flat().join(': ')) }]),
        ),
      ];
    case 'fields': {
      const isLong = (value: string) => value.length > 200 || /[\r\n]/.test(value);
      const named = (name: string) => ({ text: `${oneLine(name)}: ` });
      const short = part.fields.filter(({ value }) => !isLong(value));
      const long = part.fields.filter(({ value }) => isLong(value));

      return [
        ...bullets(short.map(({ name, value }) => [named(name), { text: printable(value), code: true }])),
        ...long.flatMap(({ name, value }) => [paragraph(named(name)), ...code(value)]),
      ];
    }
  }
}
