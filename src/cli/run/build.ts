import { type BuildResult, buildSite } from '../../site/commands/build.ts';
import type { Options } from '../../options/schema.ts';
import { printReading } from '../build-report.ts';
import { startProgress } from '../progress.ts';
import { printProblems, shortPath, tell } from '../terminal.ts';

/** Builds with a progress display. A `quiet` build reports only broken lines and files. */
export async function runBuild(options: Options, { strict = false, quiet = false }): Promise<BuildResult> {
  const progress = startProgress();

  const result = await buildSite(options, {
    strict,
    onProgress: progress.update,
    onRead(report) {
      progress.clear();
      if (quiet) printProblems(report.problems);
      else printReading(report, options);
    },
  }).finally(progress.clear);

  if (result.sessions === 0) {
    const paths = options.sources.map(({ path }) => shortPath(path)).join(', ');
    tell(
      `No session was found in ${paths}. Add some with \`threadpress add ~/.claude/projects\`, or name a folder of transcripts.`,
    );
  }
  return result;
}
