import type { ArchiveReport } from './archive.ts';
import type { Claim } from './catalogue.ts';
import type { Inputs } from './inputs.ts';
import type { OpenGroup } from './view.ts';

export function reportOf(groups: OpenGroup[], claims: [string, Claim][], inputs: Inputs): ArchiveReport {
  const problems = [...inputs.problems];
  const skipped = [...inputs.skipped];
  const unknownRecords = new Map<string, number>();

  for (const [position, { path }] of inputs.files.entries()) {
    const unread = claims[position]?.[1].unread;
    if (unread && !inputs.isSample(path))
      (unread.isProblem ? problems : skipped).push({ path, message: unread.message });
  }

  for (const group of groups) {
    const detail = group.detail();
    for (const { file, ...problem } of detail.problems) problems.push({ path: group.paths[file] ?? '', ...problem });

    for (const [type, count] of Object.entries(detail.unknownRecords)) {
      unknownRecords.set(type, (unknownRecords.get(type) ?? 0) + count);
    }

    if (group.ids.length + group.excludedIds.length + detail.problems.length === 0) {
      for (const path of group.paths) skipped.push({ path, message: 'holds no conversation' });
    }
  }

  return {
    files: groups.reduce((sum, group) => sum + (group.ids.length > 0 ? group.files.length : 0), 0),
    problems,
    skipped,
    unknownRecords: Object.fromEntries(unknownRecords),
    excluded: groups.reduce((sum, group) => sum + group.excludedIds.length, 0),
    findings: groups.flatMap((group) => group.detail().findings),
  };
}
