import { writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { ArchiveReport } from '../archive/archive.ts';
import { cachePath } from '../cache/folder.ts';
import { isInside, realPath } from '../cache/paths.ts';
import type { BuildResult } from '../site/commands/build.ts';
import type { Options } from '../options/schema.ts';
import { createRedactor } from '../redact/index.ts';
import { counted } from '../render/words.ts';
import { printProblems, printSkipped, safeLine, shortPath, tell } from './terminal.ts';

const shownSkips = 12;
const shownPlaces = 3;

const placeOf = ({ id, anchor }: ArchiveReport['findings'][number]) => `${id}${anchor ? `#${anchor}` : ''}`;

/** Says what was not read and what was removed. Where that is long, the whole of it goes to a file in the cache. */
export function printReading(report: ArchiveReport, options: Options): void {
  const { problems, skipped, findings, excluded } = report;
  const file = cachePath(options.cache, 'report.txt');
  const places = findings.map((finding) => `${placeOf(finding)}: removed ${finding.count} ${finding.kind}`);
  writeFileSync(file, [...skipLines(skipped, options), ...places, ''].join('\n'));

  printProblems(problems);
  printSkipped(skipped.slice(0, shownSkips));
  if (skipped.length > shownSkips)
    tell(`${counted(skipped.length - shownSkips, 'more skipped file')}: see ${shortPath(file)}`);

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

/** CI keeps the cache, so each path is redacted, and starts at the name of its source. */
function skipLines(skipped: ArchiveReport['skipped'], { sources, redact }: Options): string[] {
  const redactor = createRedactor(redact);
  const roots = sources.map(({ path }) => realPath(path));

  return skipped.map(({ path, message }) => {
    const source = roots.find((root) => isInside(path, root)) ?? path;
    // A source's own name may be a person's account name, which only the path above it shows.
    const name = join(basename(redactor.text(source)), relative(source, path));
    return safeLine(`${redactor.text(name)}: skipped: ${message}`);
  });
}

export function describeBuild(result: BuildResult, milliseconds: number): string {
  const sessions = counted(result.sessions, result.showsSamples ? 'made-up sample session' : 'session');
  const work = result.changed ? `${result.rendered.toLocaleString('en')} rendered` : 'nothing changed';
  const size = `${counted(result.files, 'file')}, ${(result.bytes / 1e6).toFixed(1)} MB`;

  return `${sessions} (${work}): ${size}, in ${(milliseconds / 1000).toFixed(1)} s`;
}
