import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ArchiveReport } from '../archive/archive.ts';
import type { BuildResult } from '../build/build.ts';
import type { Options } from '../options/schema.ts';
import { printProblems, safeLine, shortPath, tell } from './terminal.ts';

const shownSkips = 12;
const shownPlaces = 3;

const counted = (count: number, noun: string) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
const placeOf = ({ id, anchor }: ArchiveReport['findings'][number]) => `${id}${anchor ? `#${anchor}` : ''}`;

/** Says what was not read and what was removed. Where that is long, the whole of it goes to a file in the cache. */
export function printReading(report: ArchiveReport, { cache }: Options): void {
  const { problems, skipped, findings, excluded } = report;
  const skips = skipped.map(({ path, message }) => safeLine(`${shortPath(path)}: skipped: ${message}`));
  const file = join(cache, 'report.txt');
  const places = findings.map((finding) => `${placeOf(finding)}: removed ${finding.count} ${finding.kind}`);
  writeFileSync(file, [...skips, ...places, ''].join('\n'));

  printProblems(problems);
  for (const line of skips.slice(0, shownSkips)) tell(line);
  if (skips.length > shownSkips)
    tell(`${counted(skips.length - shownSkips, 'more skipped file')}: see ${shortPath(file)}`);

  const unknown = Object.entries(report.unknownRecords).map(([type, count]) => `${type} (${count})`);
  if (unknown.length > 0) tell(safeLine(`Passed over records of unknown types: ${unknown.join(', ')}`));
  if (excluded > 0) tell(`Left out ${counted(excluded, 'session')}, as the options or a removal say.`);

  if (findings.length > 0) tell(`Removed (every place is in ${shortPath(file)}):`);
  for (const [kind, found] of Map.groupBy(findings, ({ kind }) => kind)) {
    const total = found.reduce((sum, { count }) => sum + count, 0);
    const more = found.length > shownPlaces ? ` and ${found.length - shownPlaces} more` : '';
    tell(`${String(total).padStart(7)} ${kind} in ${found.slice(0, shownPlaces).map(placeOf).join(', ')}${more}`);
  }
}

export function describeBuild(result: BuildResult, milliseconds: number): string {
  const sessions = counted(result.sessions, result.showsSamples ? 'made-up sample session' : 'session');
  const work = result.changed ? `${result.rendered.toLocaleString('en')} rendered` : 'nothing changed';
  const size = `${counted(result.files, 'file')}, ${(result.bytes / 1e6).toFixed(1)} MB`;

  return `${sessions} (${work}): ${size}, in ${(milliseconds / 1000).toFixed(1)} s`;
}
