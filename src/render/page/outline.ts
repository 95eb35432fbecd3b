import { topicOf } from '../../archive/titles.ts';
import type { Block, Turn } from '../../model/session.ts';
import { clipped } from '../../model/text.ts';
import { turnAnchor, walkBlocks } from '../../model/walk.ts';
import type { ChangedFile } from '../../model/work/files.ts';
import type { AddressOf } from '../context.ts';
import type { IconName } from '../icons.ts';
import { h, joined, stack, type HtmlContent } from '../tree.ts';
import { counted } from '../words.ts';
import { inPathOrder, renderFileSize, renderFileStatus } from './files.ts';
import type { SessionWork } from './work.ts';

/** Every page of a session has the outline, so its lists stop here. */
export const mostOutlineRows = 500;

const events = {
  commit: { icon: 'commit', noun: 'commit' },
  failure: { icon: 'close', noun: 'failed call' },
  interruption: { icon: 'pause', noun: 'interruption' },
  refusal: { icon: 'refused', noun: 'refusal' },
} satisfies Record<string, { icon: IconName; noun: string }>;

interface Event {
  kind: keyof typeof events;
  anchor: string;
}

/** A prompt, with what happened until the next one. */
export interface OutlineEntry {
  turn: Turn;
  label: string;
  events: Event[];
}

const outcomeEvents = { ok: undefined, failed: 'failure', cancelled: 'interruption', refused: 'refusal' } as const;

function eventOf(block: Block | undefined): Event['kind'] | undefined {
  if (block?.type === 'tool') return outcomeEvents[block.outcome?.status ?? 'ok'];
  return block?.type === 'notice' && block.kind === 'interruption' ? 'interruption' : undefined;
}

export function outlineEntries(turns: Turn[], { commits }: SessionWork): OutlineEntry[] {
  const commitsAt = Map.groupBy(commits, ({ anchor }) => anchor);
  const entries: OutlineEntry[] = [];

  for (const turn of turns) {
    if (turn.prompt || (entries.length === 0 && turn.number > 0 && turn.blocks.length > 0)) {
      entries.push({ turn, label: topicOf({ turns: [turn] }) || `Turn ${turn.number}`, events: [] });
    }

    const found = entries.at(-1)?.events ?? [];
    const opening = { block: turn.notice, anchor: turnAnchor(turn) };
    let previous: Event['kind'] | undefined;

    for (const { block, anchor } of [opening, ...walkBlocks(turn.blocks, opening.anchor)]) {
      const kind = eventOf(block);
      // A call that the person stopped or refused is followed by a notice that says so again.
      const isEcho = block?.type === 'notice' && (previous === 'interruption' || previous === 'refusal');
      if (kind && !isEcho) found.push({ kind, anchor });
      found.push(...(commitsAt.get(anchor) ?? []).map((): Event => ({ kind: 'commit', anchor })));
      previous = kind;
    }
  }

  return entries;
}

function renderEntry(entry: OutlineEntry, addressOf: AddressOf): HtmlContent {
  const { turn, label } = entry;
  const className = turn.prompt && turn.prompt.kind !== 'text' ? 'typed' : undefined;

  const badges = Object.entries(events).flatMap(([kind, { icon, noun }]) => {
    const found = entry.events.filter((event) => event.kind === kind);
    if (!found[0]) return [];

    const title = counted(found.length, noun);
    const href = addressOf(found[0].anchor);
    return h('a', { href, className: kind, dataIcon: icon, title, ariaLabel: title }, `${found.length}`);
  });

  const link = h('a', { href: addressOf(turnAnchor(turn)), className, dataNumber: turn.number }, label);
  return h('li', {}, link, badges.length > 0 && h('p', { className: 'events' }, joined(badges, ' ')));
}

function renderFile(file: ChangedFile, addressOf: AddressOf): HtmlContent {
  const { path, anchors } = file;
  const name = h('a', { href: addressOf(anchors[0] ?? ''), className: 'path', title: path }, path);
  return h('li', {}, joined([name, renderFileStatus(file), file.status !== 'deleted' && renderFileSize(file)], ' '));
}

/** The name leads to the repository, and the words after it to the place in the session. */
function renderGitRows({ commits, pullRequests }: SessionWork, addressOf: AddressOf): HtmlContent[] {
  const row = (dataIcon: IconName, name: string, href: string | undefined, words: string, anchor: string | null) => {
    const place = h(anchor ? 'a' : 'span', { href: anchor && addressOf(anchor), title: words }, words);
    return h('li', { dataIcon }, h('code', {}, href ? h('a', { href }, name) : name), words && [' ', place]);
  };

  return [
    ...pullRequests.map(({ number, href, opened, anchor }) =>
      row('pull', `#${number}`, href, opened ? 'Opened' : 'Mentioned', anchor),
    ),
    ...commits.map(({ hash, href, subject, anchor }) =>
      row('commit', hash.slice(0, 7), href, clipped(subject, 120), anchor),
    ),
  ];
}

/** The prompts, commits and changed files. Null where there is nothing to find one's way through. */
export function renderOutline(entries: OutlineEntry[], work: SessionWork, addressOf: AddressOf): HtmlContent {
  const { files, commits, pullRequests } = work;
  const hasEvents = entries.some((entry) => entry.events.length > 0);
  if (entries.length < 2 && files.length === 0 && !hasEvents && commits.length + pullRequests.length < 2) return null;

  const section = (id: string, title: string, list: string, items: HtmlContent[], total = items.length) => {
    const more = total > items.length && h('li', {}, h('a', { href: `#${id}` }, `and ${total - items.length} more`));
    const content = stack(h('h2', { dataCount: total }, title), h(list, {}, stack(items, more)));
    return items.length > 0 && h('section', { id, className: id === 'changes' ? 'files' : id }, content);
  };

  const prompts = entries.map((entry) => renderEntry(entry, addressOf));
  const gitTitle = commits.length === 0 ? 'Pull requests' : `Commits${pullRequests[0] ? ' and pull requests' : ''}`;
  const gitRows = renderGitRows(work, addressOf);
  const listed = inPathOrder(files).slice(0, mostOutlineRows);

  const sections = stack(
    section('prompts', 'Prompts', 'ol', prompts),
    section('commits', gitTitle, 'ul', gitRows),
    // Without JavaScript, a link to the Changes view leads here.
    section(
      'changes',
      'Files changed',
      'ul',
      listed.map((file) => renderFile(file, addressOf)),
      files.length,
    ),
  );

  return stack(
    h('button', { className: 'button outline-button', popoverTarget: 'outline', dataIcon: 'plan' }, 'Outline'),
    h('nav', { id: 'outline', className: 'outline', popover: 'auto', ariaLabel: 'Outline' }, sections),
  );
}
