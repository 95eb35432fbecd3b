import type { Problem } from '../formats/format.ts';
import type { ArchiveReport } from './archive.ts';
import type { Catalogue } from './catalogue.ts';
import type { Inputs } from './sources/inputs.ts';
import type { OpenGroup } from './view.ts';

export function problemsOf(groups: OpenGroup[], catalogue: Catalogue, inputs: Inputs): Problem[] {
  return [
    ...inputs.problems,
    ...unreadFiles(catalogue, inputs, true),
    ...groups.flatMap(({ problems, paths }) =>
      problems.map(({ file, ...rest }) => ({ path: paths[file] ?? '', ...rest })),
    ),
  ];
}

export function reportOf(groups: OpenGroup[], catalogue: Catalogue, inputs: Inputs): ArchiveReport {
  const unknownRecords = new Map<string, number>();
  for (const [type, count] of groups.flatMap((group) => Object.entries(group.detail().unknownRecords))) {
    unknownRecords.set(type, (unknownRecords.get(type) ?? 0) + count);
  }

  return {
    problems: problemsOf(groups, catalogue, inputs),
    skipped: [...unreadFiles(catalogue, inputs, false), ...inputs.skipped],
    unknownRecords: Object.fromEntries(unknownRecords),
    excluded: groups.reduce((sum, group) => sum + group.excludedIds.length, 0),
    findings: groups.flatMap((group) => group.detail().findings),
  };
}

function unreadFiles({ unread }: Catalogue, inputs: Inputs, problems: boolean): Problem[] {
  return unread
    .filter(([, { isProblem, message }]) => isProblem === problems && message)
    .map(([position, { message }]) => ({ path: inputs.files[position]?.path ?? '', message }))
    .filter(({ path }) => problems || !inputs.isSample(path));
}
