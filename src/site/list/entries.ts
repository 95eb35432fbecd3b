import { type Filterable, filterableOf } from '../../model/filters.ts';
import type { Summary } from '../../model/summary.ts';
import { clipped } from '../../model/text.ts';

/** What only some sessions have. */
interface Extras extends Pick<Summary, 'pinned' | 'chain' | 'lines' | 'zoneUnknown'> {
  trivial?: boolean;
  files?: number;
  edits?: number;
  commits?: number;
}

/** What the list shows of a session, and filters and sorts it by. */
export interface ListEntry extends Filterable, Extras, Pick<Summary, 'id' | 'title'> {
  /** The team's note, or else the start of the last reply. */
  outcome: string;
  prompts: number;
  toolCalls: number;
  seconds: number;
}

type Labels = Omit<Filterable, 'startedAt' | 'zoneUnknown'>;

type PackedEntry = [
  id: string,
  title: string,
  outcome: string,
  startedAt: string | null,
  labels: number,
  prompts: number,
  toolCalls: number,
  seconds: number,
  extras: Extras,
];

/** The content of `entriesFile`. Most sessions share their labels with many others, so each set is written once. */
export interface PackedEntries {
  labels: Labels[];
  rows: PackedEntry[];
}

export const entriesFile = 'list.json';

const noteLength = 160;

export function entryOf(summary: Summary): ListEntry {
  const { id, title, note, startedAt, endedAt, trivial, pinned, chain, lines, files, commits } = summary;
  const { prompts, toolCalls } = summary.counts;
  const seconds = startedAt && endedAt ? Math.round((Date.parse(endedAt) - Date.parse(startedAt)) / 1000) : 0;
  const outcome = note ? clipped(note, noteLength) : summary.outcome;

  const edits = files.reduce((sum, [, count]) => sum + count, 0);
  const extras = { trivial, pinned, chain, lines, files: files.length, edits, commits: commits?.length };
  const given: Extras = Object.fromEntries(Object.entries(extras).filter(([, value]) => value));
  return { id, title, outcome, prompts, toolCalls, seconds, ...filterableOf(summary), ...given };
}

export function packEntries(entries: ListEntry[]): PackedEntries {
  const numbers = new Map<string, number>();
  const labels: Labels[] = [];

  const rows = entries.map((entry): PackedEntry => {
    const { id, title, outcome, startedAt, prompts, toolCalls, seconds, ...rest } = entry;
    const { project, author, provider, models, branch, tags, ...extras } = rest;
    const own: Labels = { project, author, provider, models, branch, tags };
    const key = JSON.stringify(own);
    const number = numbers.get(key) ?? labels.push(own) - 1;

    numbers.set(key, number);
    return [id, title, outcome, startedAt, number, prompts, toolCalls, seconds, extras];
  });

  return { labels, rows };
}

export function unpackEntries({ labels, rows }: PackedEntries): ListEntry[] {
  return rows.map(([id, title, outcome, startedAt, number, prompts, toolCalls, seconds, extras]) => {
    return { id, title, outcome, startedAt, prompts, toolCalls, seconds, ...(labels[number] as Labels), ...extras };
  });
}
