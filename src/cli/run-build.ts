import { type BuildResult, buildSite } from '../site/build/build.ts';
import type { Options } from '../options/schema.ts';
import { printReading } from './build-report.ts';
import { startProgress } from './progress.ts';
import { printProblems } from './terminal.ts';

/** Builds with a progress display. A `quiet` build reports only broken lines and files. */
export async function runBuild(options: Options, { strict = false, quiet = false }): Promise<BuildResult> {
  const progress = startProgress();

  return buildSite(options, {
    strict,
    onProgress: progress.update,
    onRead(report) {
      progress.clear();
      if (quiet) printProblems(report.problems);
      else printReading(report, options);
    },
  }).finally(progress.clear);
}
