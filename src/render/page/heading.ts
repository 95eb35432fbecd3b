import { countsOf } from '../../model/counts.ts';
import { facetValues, facets, type Facet } from '../../model/filters.ts';
import { providerOf } from '../../model/providers.ts';
import type { Session, Usage } from '../../model/session.ts';
import { clipped } from '../../model/text.ts';
import type { IconName } from '../icons.ts';
import type { Chip, HeaderView } from '../views.ts';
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

/** The web address of a commit, from a repository's address as a browser or `git remote` gives it. */
function commitAddress(repository: string | undefined, commit: string): string | undefined {
  const address = repository
    ?.replace(/^(?:ssh:\/\/)?[\w.-]+@([\w.-]+)(?::\d+\/|[:/])/, 'https://$1/')
    .replace(/(\.git)?\/?$/, '');

  if (!address || !isWebAddress(address) || !/^[0-9a-f]{7,64}$/i.test(commit)) return undefined;
  return `${address}/${address.includes('//bitbucket.org/') ? 'commits' : 'commit'}/${commit}`;
}

function chipsOf(session: Session, { list, repositoryUrl }: HeadingOptions): Chip[] {
  const commit = session.tags.git_commit ?? '';
  const commitLink = commitAddress(repositoryUrl ?? session.repositoryUrl, commit);

  const chips = [...new Set(chipOrder)].flatMap((facet) =>
    facetValues(session, facet).flatMap((value): Chip | [] => {
      if (commitLink && value === `git_commit:${commit}`) {
        return { text: commit.slice(0, 7), icon: 'commit', href: commitLink, title: value };
      }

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

  const pulls = (session.pullRequestUrls ?? []).filter(isWebAddress).map((href): Chip => {
    return { text: `Pull request ${/\/(\d+)\/?$/.exec(href)?.[1] ?? ''}`, icon: 'branch', href };
  });

  return [...chips, ...pulls];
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

export function headerView(session: Session, options: HeadingOptions): HeaderView {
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
    chips: chipsOf(session, options),
    note: session.note,
  };
}
