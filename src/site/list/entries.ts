import type { Filterable } from '../../model/filters.ts';
import type { Summary } from '../../model/summary.ts';

/** What the list shows of a session, and filters and sorts it by. */
export interface Entry extends Filterable, Pick<Summary, 'id' | 'title' | 'outcome' | 'trivial'> {
  zoneUnknown: boolean;
  prompts: number;
  toolCalls: number;
  seconds: number;
}

type Labels = [Entry['project'], Entry['author'], Entry['provider'], Entry['models'], Entry['branch'], Entry['tags']];

type Row = [
  id: string,
  title: string,
  outcome: string,
  startedAt: string | null,
  labels: number,
  prompts: number,
  toolCalls: number,
  seconds: number,
  flags: number,
];

/** The content of `entriesFile`. Most sessions share their labels with many others, so each set is written once. */
export interface PackedEntries {
  labels: Labels[];
  rows: Row[];
}

export const entriesFile = 'list.json';

const flagBits = { trivial: 1, zoneUnknown: 2 };

export function entryOf(summary: Summary): Entry {
  const { id, title, outcome, trivial, startedAt, endedAt, project, author, provider, models, branch, tags } = summary;
  const { prompts, toolCalls } = summary.counts;
  const seconds = startedAt && endedAt ? Math.round((Date.parse(endedAt) - Date.parse(startedAt)) / 1000) : 0;
  const zoneUnknown = summary.zoneUnknown ?? false;

  // prettier-ignore
  return {
    id, title, outcome, trivial, startedAt, zoneUnknown, prompts, toolCalls, seconds,
    project, author, provider, models, branch, tags,
  };
}

export function packEntries(entries: Entry[]): PackedEntries {
  const numbers = new Map<string, number>();
  const labels: Labels[] = [];

  const rows = entries.map((entry): Row => {
    const { id, title, outcome, startedAt, prompts, toolCalls, seconds, trivial, zoneUnknown } = entry;
    const own: Labels = [entry.project, entry.author, entry.provider, entry.models, entry.branch, entry.tags];
    const key = JSON.stringify(own);
    const number = numbers.get(key) ?? labels.push(own) - 1;
    const flags = (trivial ? flagBits.trivial : 0) | (zoneUnknown ? flagBits.zoneUnknown : 0);

    numbers.set(key, number);
    return [id, title, outcome, startedAt, number, prompts, toolCalls, seconds, flags];
  });

  return { labels, rows };
}

export function unpackEntries({ labels, rows }: PackedEntries): Entry[] {
  return rows.map(([id, title, outcome, startedAt, number, prompts, toolCalls, seconds, flags]) => {
    const [project, author, provider, models, branch, tags] = labels[number] as Labels;
    const trivial = (flags & flagBits.trivial) > 0;
    const zoneUnknown = (flags & flagBits.zoneUnknown) > 0;

    // prettier-ignore
    return {
      id, title, outcome, startedAt, prompts, toolCalls, seconds, trivial, zoneUnknown,
      project, author, provider, models, branch, tags,
    };
  });
}
