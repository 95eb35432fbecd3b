import type { Paragraph } from 'mdast';
import { topicOf } from '../../archive/titles.ts';
import { emphasisOf, modelName } from '../../model/families.ts';
import { facetValues } from '../../model/filters.ts';
import { providerOf } from '../../model/providers.ts';
import type { Session, Turn } from '../../model/session.ts';
import { oneLine } from '../../model/text.ts';
import { turnAnchor } from '../../model/walk.ts';
import { counted } from '../../render/words.ts';
import type { Excerpt } from '../excerpt.ts';
import { type BlockContext, codeBlock, convertBlocks, imageNote, noticeFold } from './blocks.ts';
import {
  bold,
  bullets,
  type DocumentBlock,
  type ExportDocument,
  heading,
  inlineCode,
  italic,
  line,
  link,
  quoted,
} from './nodes.ts';
import { fromPrompt } from './prose.ts';
import { arrangedReply, summaryOf } from './summary.ts';

/** It depends on nothing but the excerpt, not even the clock. */
export function documentOf(excerpt: Excerpt): ExportDocument {
  const { session, permalink, notes } = excerpt;
  const emphasis = emphasisOf(session);
  const blocks = session.turns.flatMap((turn) => turn.blocks).filter((block) => block.type !== 'omitted');
  const isOneShot = session.turns.length <= 1 && blocks.length <= 1;

  const turns = session.turns.map((turn) => {
    const context = { session, permalink, anchor: turnAnchor(turn), depth: 0 };
    const reply = convertBlocks(turn.blocks, context);
    const body = [
      ...(turn.notice ? [noticeFold(turn.notice, context)] : []),
      ...(isOneShot ? arrangedReply(reply, emphasis) : reply),
    ];

    if (turn.hidden) return [heading(2, `Turn ${turn.number}`), line(italic('This turn is hidden.'))];
    return turn.prompt || body.length > 0 ? [...turnOpening(turn, context), ...body] : [];
  });

  const models = session.models.map(modelName).join(', ');
  const credits = new Set(
    [providerOf(session.provider).name, models, timeOf(session, session.startedAt)].filter(Boolean),
  );
  const leftOut = permalink
    ? line(italic(`${notes.join(' ')} The whole session:`), ' ', link(permalink))
    : line(italic(notes.join(' ')));

  return {
    title: documentTitle(session),
    head: [
      ...bullets(metadata(excerpt)),
      ...(notes.length > 0 ? quoted([leftOut]) : []),
      ...(session.note?.trim() ? [line(bold('Note from the team')), ...quoted(fromPrompt(session.note))] : []),
      ...(isOneShot ? [] : summaryOf(excerpt, emphasis)),
    ],
    turns,
    closing: [
      { type: 'thematicBreak' },
      line(italic(oneLine(`Exported by Threadpress from ${[...credits].join(' · ')}`))),
    ],
  };
}

export function documentTitle({ id, title, models: [model], startedAt }: Session): string {
  const about = [model && modelName(model), startedAt?.slice(0, 10)].filter(Boolean);
  return oneLine((title || id) + (about.length > 0 ? ` (${about.join(', ')})` : ''));
}

function timeOf({ zoneUnknown }: Session, time: string | null): string | null {
  return time && `${time.slice(0, 10)} ${time.slice(11, 16)} ${zoneUnknown ? '(time zone not recorded)' : 'UTC'}`;
}

function metadata({ session, permalink, redactions }: Excerpt): Paragraph[] {
  const [started, ended] = [timeOf(session, session.startedAt), timeOf(session, session.endedAt)];

  const rows: [name: string, value: string | null | undefined, style?: typeof inlineCode][] = [
    ['Agent', session.provider],
    ['Model', session.models.join(', ')],
    ['Project', session.project],
    ['Branch', session.branch, inlineCode],
    ['Author', session.author],
    ['Started', started],
    ['Ended', ended === started ? null : ended],
    ['Tags', facetValues(session, 'tag').join(', ')],
    ['Command', session.command, inlineCode],
    ['Session', permalink && session.id, inlineCode],
    ['Permalink', permalink, link],
    ['Redacted in', counted(redactions, 'place')],
  ];
  return rows.flatMap(([name, value, style = String]) =>
    value ? line(bold(`${name}:`), ' ', style(oneLine(value))) : [],
  );
}

const promptLanguages = { command: 'text', shell: 'bash' };

/** The heading is the prompt's first words. The whole prompt follows, unless the heading has said it all. */
function turnOpening({ number, prompt }: Turn, context: BlockContext): DocumentBlock[] {
  if (!prompt) return [heading(2, `Turn ${number}`)];

  const title = oneLine(topicOf({ turns: [{ number, prompt, blocks: [] }] }));
  const isInHeading = prompt.kind !== 'shell' && title === prompt.text.trim();
  const body = prompt.kind === 'text' ? fromPrompt(prompt.text) : codeBlock(prompt.text, promptLanguages[prompt.kind]);

  return [
    heading(2, [`Turn ${number}`, title].filter(Boolean).join(': ')),
    ...(isInHeading ? [] : quoted(body)),
    ...(prompt.images ?? []).map((image) => imageNote(image, context)),
  ];
}
