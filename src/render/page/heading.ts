import { countsOf } from '../../model/counts.ts';
import { facetValues, facets, type Facet } from '../../model/filters.ts';
import { providerOf } from '../../model/providers.ts';
import type { Session, Usage } from '../../model/session.ts';
import { clipped } from '../../model/text.ts';
import type { IconName } from '../icons.ts';
import { renderTime } from '../time.ts';
import { h, joined, stack, type Content } from '../tree.ts';
import { counted } from '../words.ts';

export interface HeadingOptions {
  /** The address of the list of sessions. Without it, chips are no links. */
  list?: string | undefined;
  repositoryUrl?: string | undefined;
}

const chipOrder: Facet[] = ['provider', 'model', ...facets];
const facetIcons: Partial<Record<Facet, IconName>> = {
  project: 'folder',
  author: 'user',
  branch: 'branch',
  tag: 'tag',
};
const isWebAddress = (address: string) => /^https?:\/\//i.test(address);

function chip(text: string, icon: IconName | undefined, href: string | undefined, more = {}): Content {
  return h(href ? 'a' : 'span', { className: 'chip', dataIcon: icon, href, ...more }, clipped(text, 120));
}

/** The web address of a commit, from a repository's address as a browser or `git remote` gives it. */
function commitAddress(repository: string | undefined, commit: string): string | undefined {
  const address = repository
    ?.replace(/^(?:ssh:\/\/)?[\w.-]+@([\w.-]+)(?::\d+\/|[:/])/, 'https://$1/')
    .replace(/(\.git)?\/?$/, '');

  if (!address || !isWebAddress(address) || !/^[0-9a-f]{7,64}$/i.test(commit)) return undefined;
  return `${address}/${address.includes('//bitbucket.org/') ? 'commits' : 'commit'}/${commit}`;
}

function renderChips(session: Session, { list, repositoryUrl }: HeadingOptions): Content {
  const commit = session.tags.git_commit ?? '';
  const commitLink = commitAddress(repositoryUrl ?? session.repositoryUrl, commit);

  const chips = [...new Set(chipOrder)].map((facet) =>
    facetValues(session, facet).map((value) => {
      if (commitLink && value === `git_commit:${commit}`) {
        return chip(commit.slice(0, 7), 'commit', commitLink, { title: value, rel: 'noreferrer' });
      }

      if (facet === 'model' && value === session.provider) return null;

      const href = list && `${list}?${new URLSearchParams({ [facet]: value })}`;
      const dataProvider = facet === 'provider' ? providerOf(value).key : undefined;
      const title = facet === 'model' ? session.models.join(', ') : undefined;
      return chip(value, facetIcons[facet], href, { dataProvider, title });
    }),
  );

  const pulls = session.pullRequestUrls?.filter(isWebAddress).map((href) => {
    return chip(`Pull request ${/\/(\d+)\/?$/.exec(href)?.[1] ?? ''}`, 'branch', href, { rel: 'noreferrer' });
  });

  return stack(chips, pulls);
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

function renderUsage(usage: Usage): Content {
  const used = (Object.keys(usageLabels) as (keyof Usage)[]).filter((kind) => usage[kind] > 0);
  const total = used.reduce((sum, kind) => sum + usage[kind], 0);
  const title = used.map((kind) => `${counted(usage[kind], 'token')} ${usageLabels[kind]}`).join('\n');
  const written = usage.output > 0 && ` (${compact.format(usage.output)} out)`;

  return total > 0 && h('span', { title }, `${compact.format(total)} tokens`, written);
}

/** The title, the chips and the line of facts. */
export function renderHeading(session: Session, options: HeadingOptions): Content {
  const { startedAt, zoneUnknown, usage } = session;
  const { prompts, toolCalls, thinking } = countsOf(session);

  const facts = [
    durationOf(session),
    prompts > 0 && counted(prompts, 'prompt'),
    toolCalls > 0 && counted(toolCalls, 'tool call'),
    thinking > 0 && counted(thinking, 'thought'),
  ].map((fact) => fact && h('span', {}, fact));

  const line = [startedAt && renderTime(startedAt, 'datetime', zoneUnknown), facts, usage && renderUsage(usage)];
  const rows = [
    h('p', { className: 'facts' }, joined(line, ' · ')),
    h('p', { className: 'chips' }, renderChips(session, options)),
  ];

  return stack(
    h('h1', {}, session.title),
    rows.filter((row) => row.children.length > 0),
  );
}
