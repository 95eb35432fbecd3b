import type { Facet } from '../../model/filters.ts';
import type { WorkKind } from '../../model/work/filters.ts';

export const filterLabels: Record<Facet | WorkKind, string> = {
  project: 'Project',
  author: 'Author',
  provider: 'Provider',
  model: 'Model',
  branch: 'Branch',
  tag: 'Tag',
  tool: 'Called',
  file: 'Changed',
  commit: 'Commit',
  pr: 'Pull request',
};
