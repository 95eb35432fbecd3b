import { structuredPatch } from 'diff';
import { countDiffLines, type LineCounts, linesOf } from '../changes.ts';
import type { ChangedFile, FileEdit } from './files.ts';

/** Consecutive edits of one file, shown as one. */
export interface JoinedEdits {
  /** The calls that made them, in order. */
  anchors: string[];
  /** Their net effect. Null where the log holds no diff for them. */
  diff: string | null;
  /** The lines of `diff`. */
  lines: LineCounts | null;
  /** In place of a diff: the text that replaced a file whose earlier text is unknown. */
  content?: string;
}

/** A stretch of the file whose text is known, as it was before a run of edits and as it is now. */
interface Region {
  before: string[];
  after: string[];
  /** The number of its first line before the edits, where a hunk gave it. */
  start: number | null;
}

interface Run {
  anchors: string[];
  regions: Region[];
  /** The only region is the whole file. */
  isWhole: boolean;
}

// Comparing takes the square of this. Texts that differ in more lines are shown as wholly replaced.
const maxEditLength = 2000;
// Each hunk is looked for in every region of its run.
const mostRegions = 300;

/**
 * A file's edits, joined into as few diffs as the log allows: one, if it holds every edit and they fit together. An
 * edit that was not recorded, or that overlaps an earlier one only in part, starts another.
 */
export function joinEdits({ edits }: Pick<ChangedFile, 'edits'>): JoinedEdits[] {
  const joined: JoinedEdits[] = [];
  let run: Run | undefined;
  let knownText: string[] | undefined;

  function finish(): void {
    if (run) joined.push(diffOfRun(run));
    run = undefined;
  }

  for (const edit of edits) {
    if (!run && knownText)
      run = { anchors: [], regions: [{ before: knownText, after: knownText, start: 1 }], isWhole: true };
    knownText = undefined;

    let next = run && withEdit(run, edit);
    if (!next) {
      if (run?.anchors.length) finish();
      const isNew = edit.status === 'created' && !edit.movedFrom;
      next = withEdit(
        { anchors: [], regions: isNew ? [{ before: [], after: [], start: 1 }] : [], isWhole: isNew },
        edit,
      );
    }

    run = next;
    if (next) continue;

    const last = joined.at(-1);
    if (edit.content !== undefined) {
      joined.push({ anchors: [edit.anchor], diff: null, lines: null, content: edit.content });
      knownText = linesOf(edit.content);
    } else if (last?.diff === null && last.content === undefined) last.anchors = withAnchor(last.anchors, edit);
    else joined.push({ anchors: [edit.anchor], diff: null, lines: null });
  }

  finish();
  return joined;
}

const withAnchor = (anchors: string[], { anchor }: FileEdit) =>
  anchors.at(-1) === anchor ? anchors : [...anchors, anchor];

/** Undefined if the edit cannot be added to the run. */
function withEdit(run: Run, edit: FileEdit): Run | undefined {
  const anchors = withAnchor(run.anchors, edit);
  const [whole] = run.isWhole ? run.regions : [];
  const text = edit.status === 'deleted' && !edit.movedTo ? '' : edit.content;

  if (whole && text !== undefined) return { ...run, anchors, regions: [{ ...whole, after: linesOf(text) }] };
  if (edit.diff === undefined || run.regions.length > mostRegions) return undefined;

  const regions = [...run.regions];
  // A hunk's numbers are those of the file before this edit, so they hold for the run only in its first.
  const isFirst = run.anchors.length === 0;
  const earlier = regions.length;
  let previousEnd = 0;

  for (const hunk of hunksOf(edit.diff)) {
    const places = regions
      .slice(0, earlier)
      .flatMap((region, index) => occurrences(region.after, hunk.before).map((at) => ({ index, at })));
    const [place] =
      whole && hunk.before.length === 0 ? atEnd(regions[0], hunk) : pick(places, hunk, whole && previousEnd);
    const region = place && regions[place.index];

    if (place && region) {
      const after = [
        ...region.after.slice(0, place.at),
        ...hunk.after,
        ...region.after.slice(place.at + hunk.before.length),
      ];
      regions[place.index] = { ...region, after };
      previousEnd = place.at + hunk.after.length;
    } else if (whole || regions.slice(0, earlier).some((region) => touchesChange(region, hunk))) return undefined;
    else regions.push({ before: hunk.before, after: hunk.after, start: isFirst ? hunk.start : null });
  }

  return { ...run, anchors, regions };
}

interface Hunk extends Region {
  isAppended: boolean;
}

interface Place {
  index: number;
  at: number;
}

/** A hunk with no context can be placed only in an empty file, or at the end. */
const atEnd = (region: Region | undefined, hunk: Hunk): Place[] =>
  region && (hunk.isAppended || region.after.length === 0) ? [{ index: 0, at: region.after.length }] : [];

/**
 * The only place that fits. In a whole file, else the one at the hunk's own line or, as `apply_patch` chooses for a hunk
 * without numbers, the first after the previous hunk.
 */
function pick(places: Place[], { start }: Hunk, previousEnd: number | undefined): Place[] {
  if (places.length === 1) return places;
  if (previousEnd === undefined) return [];
  return places.filter(({ at }) => (start === null ? at >= previousEnd : at + 1 === start));
}

function occurrences(lines: string[], wanted: string[]): number[] {
  const found: number[] = [];
  const [first] = wanted;
  if (first === undefined) return found;

  for (let at = lines.indexOf(first); at !== -1; at = lines.indexOf(first, at + 1)) {
    if (wanted.every((line, offset) => lines[at + offset] === line)) found.push(at);
  }
  return found;
}

/** Whether a hunk holds a line that the region's edits added, so that showing both apart would misstate the original. */
function touchesChange({ before, after }: Region, hunk: Hunk): boolean {
  return hunk.before.some((line) => after.includes(line) && /\w/.test(line) && !before.includes(line));
}

function hunksOf(diff: string): Hunk[] {
  const hunks: Hunk[] = [];
  const open = (header: string) => {
    const start = /^@@ -(\d+)/.exec(header)?.[1];
    const hunk = {
      before: [],
      after: [],
      start: start ? Number(start) : null,
      isAppended: header === '@@ end of file',
    };
    hunks.push(hunk);
    return hunk as Hunk;
  };

  for (const line of linesOf(diff.replace(/^--- .*\n\+\+\+ .*\n/, ''))) {
    if (line.startsWith('@@')) open(line);
    else if (!line.startsWith('\\')) {
      const hunk = hunks.at(-1) ?? open('');
      if (!line.startsWith('+')) hunk.before.push(line.slice(1));
      if (!line.startsWith('-')) hunk.after.push(line.slice(1));
    }
  }

  return hunks;
}

function diffOfRun({ anchors, regions }: Run): JoinedEdits {
  const textOf = (lines: string[]) => lines.map((line) => `${line}\n`).join('');
  let shift = 0;

  const hunks = regions.flatMap(({ before, after, start }) => {
    const patch = structuredPatch('', '', textOf(before), textOf(after), '', '', { context: 3, maxEditLength });
    const lines = [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)];
    const whole = { oldStart: 1, oldLines: before.length, newStart: 1, newLines: after.length, lines };
    const isNumbered = start !== null && regions.every((region) => region.start !== null);
    const [oldOffset, newOffset] = [(start ?? 1) - 1, (start ?? 1) - 1 + shift];
    const range = (first: number, length: number) => `${length === 0 ? Math.max(0, first - 1) : first},${length}`;
    shift += after.length - before.length;

    return (patch?.hunks ?? [whole]).flatMap((hunk) => [
      isNumbered
        ? `@@ -${range(hunk.oldStart + oldOffset, hunk.oldLines)} +${range(hunk.newStart + newOffset, hunk.newLines)} @@`
        : '@@',
      ...hunk.lines,
    ]);
  });

  const diff = hunks.join('\n');
  return { anchors, diff, lines: countDiffLines(diff) };
}
