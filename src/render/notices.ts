import type { Element } from 'hast';
import type { Notice } from '../model/session.ts';
import { renderListing } from './code/frame.ts';
import { outputListing } from './code/listings.ts';
import type { Context } from './context.ts';
import type { IconName } from './icons.ts';
import { renderMarkdown } from './markdown/index.ts';
import { h, joined, stack, type Attributes } from './tree.ts';
import { clipped } from './words.ts';

/** A label marked `implied` is left out when the notice's own words fit on its line. */
const notices: Record<Notice['kind'], { label: string; icon: IconName; implied?: true }> = {
  context: { label: 'Context', icon: 'info' },
  compaction: { label: 'Conversation compacted', icon: 'steps' },
  interruption: { label: 'Interrupted', icon: 'close', implied: true },
  'command-output': { label: 'Output', icon: 'shell', implied: true },
  rewind: { label: 'Rewound', icon: 'clock' },
  error: { label: 'Error', icon: 'warning' },
  status: { label: 'Status', icon: 'info', implied: true },
};

export function renderNotice({ kind, text }: Notice, own: Attributes, context: Context): Element {
  const { label, icon, implied } = notices[kind];
  const properties = { ...own, dataKind: kind };
  const listing = outputListing(text);
  const words = listing.text.trim();

  if (words.length <= 140 && !words.includes('\n')) {
    return h('p', { ...properties, dataIcon: icon }, joined([!(implied && words) && h('b', {}, label), words], ' '));
  }

  const isSummary = kind === 'compaction';
  const preview = !isSummary && h('span', { className: 'subject' }, clipped(words.split('\n', 1)[0] ?? '', 120));
  const body = isSummary
    ? h('div', { className: 'prose' }, renderMarkdown(text, context))
    : renderListing(listing, context);

  return h(
    'details',
    properties,
    stack(h('summary', { dataIcon: icon }, h('b', {}, label), ' ', preview), h('div', { className: 'panel' }, body)),
  );
}
