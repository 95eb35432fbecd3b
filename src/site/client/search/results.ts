import { providerOf } from '../../../model/providers.ts';
import { formatTime } from '../../../model/times.ts';
import { excerptOf } from '../../../search/client/excerpt.ts';
import type { Hit } from '../../../search/client/hits.ts';
import type { Card, Role } from '../../../search/layout.ts';
import { base } from '../entries.ts';

const roleLabels: Record<Role, string> = {
  title: 'Title',
  id: 'Id',
  page: 'Page',
  prompt: 'Prompt',
  reply: 'Reply',
  thinking: 'Thinking',
  input: 'Tool call',
  output: 'Output',
  notice: 'Notice',
};

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** A session's title and facts, to which its hits are appended. */
export function groupElement({ title, provider, project, author, startedAt, zoneUnknown }: Card): HTMLElement {
  const date = startedAt && formatTime(startedAt, 'date', zoneUnknown ? 'UTC' : undefined);
  const facts = [provider, project, author, date].filter(Boolean).join(' · ');
  const group = element('section', 'search-group', element('h2', '', title), element('p', '', facts));

  if (provider) group.dataset.provider = providerOf(provider).key;
  return group;
}

export function hitElement({ card, anchor, role, line }: Hit, query: string): HTMLAnchorElement {
  const excerpt = excerptOf(line, query).map(({ text, marked }) => (marked ? element('mark', '', text) : text));
  const link = element(
    'a',
    '',
    element('span', 'search-place', roleLabels[role]),
    ' ',
    element('span', 'search-excerpt', ...excerpt),
  );

  link.href = `${base}${card.path}?${new URLSearchParams({ q: query })}${anchor && `#${anchor}`}`;
  link.dataset.searchResult = role;
  return link;
}
