import type { Element } from 'hast';
import { noticeLabels } from '../model/labels.ts';
import type { Notice } from '../model/session.ts';
import { clipped } from '../model/text.ts';
import { renderListing } from './code/frame.ts';
import { outputListing } from './code/listings.ts';
import type { Context } from './context.ts';
import type { IconName } from './icons.ts';
import { renderMarkdown } from './markdown/index.ts';
import { h, joined, stack, type Attributes } from './tree.ts';

/** With `implied`, the label is left out when the notice's own words fit on its line. */
const notices: Record<Notice['kind'], { icon: IconName; implied?: true }> = {
  context: { icon: 'info' },
  compaction: { icon: 'steps' },
  interruption: { icon: 'pause', implied: true },
  'command-output': { icon: 'shell', implied: true },
  rewind: { icon: 'clock' },
  error: { icon: 'warning' },
  status: { icon: 'info', implied: true },
};

export function renderNotice({ kind, text }: Notice, own: Attributes, context: Context): Element {
  const { icon, implied } = notices[kind];
  const label = noticeLabels[kind];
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
