import { topicOf } from '../archive/titles.ts';
import { emphasisOf, modelName } from '../model/families.ts';
import { facetValues } from '../model/filters.ts';
import { providerOf } from '../model/providers.ts';
import type { Session, Turn } from '../model/session.ts';
import { oneLine } from '../model/text.ts';
import { turnAnchor } from '../model/walk.ts';
import { blockPieces, code, imageNote, type Place } from './blocks.ts';
import type { Excerpt } from './excerpt.ts';
import { bullets, heading, type Outline, paragraph, type Piece, quoted, type Span } from './pieces.ts';
import { typedPieces } from './prose.ts';
import { arrangedReply, lead } from './templates.ts';

/** The one document that every target spells. It depends on nothing but the excerpt, not even the clock. */
export function outlineOf({ session, permalink, notes }: Excerpt): Outline {
  const emphasis = emphasisOf(session);
  const blocks = session.turns.flatMap((turn) => turn.blocks).filter((block) => block.type !== 'omitted');
  const isOneShot = session.turns.length <= 1 && blocks.length <= 1;

  const turns = session.turns.map((turn) => {
    const place = { session, permalink, anchor: turnAnchor(turn), depth: 0 };
    const reply = blockPieces(turn.blocks, place);
    return [...promptPieces(turn, place), ...(isOneShot ? arrangedReply(reply, emphasis) : reply)];
  });

  const link = { text: permalink, href: permalink };
  const models = session.models.map(modelName).join(', ');
  const about = [models && modelName(session.models[0] ?? ''), session.startedAt?.slice(0, 10)].filter(Boolean);
  const credits = [providerOf(session.provider).name, models, timeOf(session, session.startedAt)].filter(Boolean);
  const note = paragraph({ text: `${notes.join(' ')} The whole session: `, italic: true }, link);

  return {
    title: oneLine((session.title || session.id) + (about.length > 0 ? ` (${about.join(', ')})` : '')),
    head: [
      ...bullets([...metadata(session), [label('Permalink'), link]]),
      ...(notes.length > 0 ? quoted([note]) : []),
      ...(isOneShot ? [] : lead(session, emphasis)),
    ],
    turns,
    closing: [
      { type: 'rule' },
      paragraph({ text: oneLine(`Exported by Threadpress from ${[...new Set(credits)].join(' · ')}`), italic: true }),
    ],
  };
}

const label = (name: string): Span => ({ text: `${name}: `, bold: true });

function timeOf({ zoneUnknown }: Session, time: string | null): string | null {
  return time && `${time.slice(0, 10)} ${time.slice(11, 16)} ${zoneUnknown ? '(time zone not recorded)' : 'UTC'}`;
}

function metadata(session: Session): Span[][] {
  const [started, ended] = [timeOf(session, session.startedAt), timeOf(session, session.endedAt)];

  const rows: [name: string, value: string | null | undefined, code?: boolean][] = [
    ['Agent', session.provider],
    ['Model', session.models.join(', ')],
    ['Project', session.project],
    ['Branch', session.branch, true],
    ['Author', session.author],
    ['Started', started],
    ['Ended', ended === started ? null : ended],
    ['Tags', facetValues(session, 'tag').join(', ')],
    ['Command', session.command, true],
    ['Session', session.id, true],
  ];
  return rows.flatMap(([name, value, code = false]) => (value ? [[label(name), { text: oneLine(value), code }]] : []));
}

/** The heading is the prompt's first words. The whole prompt follows, unless the heading has said it all. */
function promptPieces({ number, prompt }: Turn, place: Place): Piece[] {
  if (!prompt) return [heading(2, `Turn ${number}`)];

  const body = prompt.kind === 'text' ? typedPieces(prompt.text) : code(prompt.text, promptLanguages[prompt.kind]);
  const title = oneLine(topicOf({ turns: [{ number, prompt, blocks: [] }] }));
  const isSaid = prompt.kind !== 'shell' && title === prompt.text.trim();

  return [
    heading(2, [`Turn ${number}`, title].filter(Boolean).join(': ')),
    ...(isSaid ? [] : quoted(body)),
    ...(prompt.images ?? []).map((image) => imageNote(image, place)),
  ];
}

const promptLanguages = { command: 'text', shell: 'bash' };
