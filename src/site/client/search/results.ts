import { providerOf } from '../../../model/providers.ts';
import { formatTime } from '../../../model/times.ts';
import type { Line } from '../../../search/exact/reader.ts';
import type { DocumentInfo, Role } from '../../../search/layout.ts';
import { excerptOf } from '../../../search/query/excerpt.ts';
import { quotedList } from '../../../search/query/notes.ts';
import type { Query } from '../../../search/query/parse.ts';
import type { Term } from '../../../search/query/terms.ts';
import { base } from '../entries.ts';

const roleLabels: Record<Role, string> = {
  title: 'Title',
  id: 'Id',
  tag: 'Tag',
  note: 'Note',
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
export function groupElement(info: DocumentInfo, missing: Term[]): HTMLElement {
  const { title, provider, project, author, startedAt, zoneUnknown } = info;
  const date = startedAt && formatTime(startedAt, 'date', zoneUnknown ? 'UTC' : undefined);
  const facts = [provider, project, author, date].filter(Boolean).join(' · ');
  const group = element('section', 'search-group', element('h2', '', title), element('p', '', facts));

  if (missing.length > 0) {
    group.append(element('p', 'search-missing', `Without ${quotedList(missing.map(({ text }) => text))}`));
  }
  if (provider) group.dataset.provider = providerOf(provider).key;
  return group;
}

export function hitElement(hit: Line, query: Query): HTMLAnchorElement {
  const { anchor, role } = hit;
  const excerpt = excerptOf(hit, query.terms).map(({ text, isMatch }) => (isMatch ? element('mark', '', text) : text));
  const link = element(
    'a',
    '',
    element('span', 'search-place', roleLabels[role]),
    ' ',
    element('span', 'search-excerpt', ...excerpt),
  );

  link.href = `${base}${hit.document.path}?${new URLSearchParams({ q: query.text })}${anchor && `#${anchor}`}`;
  link.dataset.searchResult = role;
  return link;
}
