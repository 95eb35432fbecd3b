import { countsOf } from '../../model/walk.ts';
import { facetValues, facets, type Facet } from '../../model/filters.ts';
import { providerOf } from '../../model/providers.ts';
import type { Session, Usage } from '../../model/session.ts';
import { clipped } from '../../model/text.ts';
import { commitTag, isCommitHash } from '../../model/work/commits.ts';
import type { AddressOf } from '../context.ts';
import type { IconName } from '../icons.ts';
import type { Chip, HeaderView } from '../views.ts';
import { counted } from '../words.ts';
import type { SessionWork } from './work.ts';

export interface HeaderLinks {
  /** The address of the list of sessions. Without it, a chip for a filter is no link. */
  list?: string | undefined;
  addressOf: AddressOf;
}

/** The outline lists them all. */
const shown = { commits: 3, pullRequests: 3 };

const chipOrder: Facet[] = ['provider', 'model', ...facets];
const facetIcons: Partial<Record<Facet, IconName>> = {
  project: 'folder',
  author: 'user',
  branch: 'branch',
  tag: 'tag',
};

function facetChips(session: Session, { list }: HeaderLinks): Chip[] {
  const tags = Object.entries(session.tags).filter(([key, value]) => !isCommitTag(key, value));
  const filterable = { ...session, tags: Object.fromEntries(tags) };

  return [...new Set(chipOrder)].flatMap((facet) =>
    facetValues(filterable, facet).flatMap((value): Chip | [] => {
      if (facet === 'model' && value === session.provider) return [];

      return {
        text: clipped(value, 120),
        icon: facetIcons[facet],
        href: list && `${list}?${new URLSearchParams({ [facet]: value })}`,
        provider: facet === 'provider' ? providerOf(value).key : undefined,
        title: facet === 'model' ? session.models.join(', ') : undefined,
      };
    }),
  );
}

const isCommitTag = (key: string, value: string) =>
  key.startsWith(`${commitTag}:`) || (key === commitTag && isCommitHash(value));

/** Each leads to the repository, or else to its place in the session, or else to the list's filter for it. */
function gitChips({ commits, pullRequests }: SessionWork, { list, addressOf }: HeaderLinks): Chip[] {
  const fallback = (anchor: string | null, filter: string) => (anchor ? addressOf(anchor) : list && list + filter);

  const pulls = pullRequests
    .toSorted((a, b) => Number(b.opened) - Number(a.opened))
    .slice(0, shown.pullRequests)
    .map(({ number, href, anchor }): Chip => {
      return { text: `Pull request ${number}`, icon: 'pull', href: href ?? fallback(anchor, `?pr=${number}`) };
    });

  const latest = commits.slice(-shown.commits).map(({ hash, subject, href, anchor }): Chip => {
    const title = clipped(subject, 200) || undefined;
    return { text: hash.slice(0, 7), icon: 'commit', href: href ?? fallback(anchor, `?commit=${hash}`), title };
  });

  const more = commits.length + pullRequests.length - pulls.length - latest.length;
  return [...pulls, ...latest, ...(more > 0 ? [{ text: `and ${more} more`, href: '#commits' }] : [])];
}

function durationOf({ startedAt, endedAt }: Session): string | null {
  const seconds = Math.round((Date.parse(endedAt ?? '') - Date.parse(startedAt ?? '')) / 1000);
  const minutes = Math.round(seconds / 60);

  if (!(seconds > 0)) return null;
  if (seconds < 60) return `${seconds} s`;
  if (minutes < 60) return `${minutes} min`;
  if (minutes >= 48 * 60) return counted(Math.round(minutes / (24 * 60)), 'day');
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ''}`;
}

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
const usageLabels = { input: 'in', output: 'out', cacheRead: 'read from cache', cacheWrite: 'written to cache' };

function usageFacts(usage: Usage): HeaderView['facts'] {
  const used = (Object.keys(usageLabels) as (keyof Usage)[]).filter((kind) => usage[kind] > 0);
  const total = used.reduce((sum, kind) => sum + usage[kind], 0);
  const title = used.map((kind) => `${counted(usage[kind], 'token')} ${usageLabels[kind]}`).join('\n');
  const written = usage.output > 0 ? ` (${compact.format(usage.output)} out)` : '';

  return total > 0 ? [{ text: `${compact.format(total)} tokens${written}`, title }] : [];
}

export function headerView(session: Session, work: SessionWork, links: HeaderLinks): HeaderView {
  const { title, startedAt, zoneUnknown, usage } = session;
  const { prompts, toolCalls, thinking } = countsOf(session);

  const facts = [
    durationOf(session),
    prompts > 0 && counted(prompts, 'prompt'),
    toolCalls > 0 && counted(toolCalls, 'tool call'),
    thinking > 0 && counted(thinking, 'thought'),
  ].flatMap((text) => (text ? { text } : []));

  return {
    title,
    time: startedAt ? { at: startedAt, zoneUnknown } : undefined,
    facts: [...facts, ...(usage ? usageFacts(usage) : [])],
    chips: [...facetChips(session, links), ...gitChips(work, links)],
    note: session.note,
  };
}
