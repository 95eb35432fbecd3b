import { openArchive } from '../../src/archive/open.ts';
import { loadOptions } from '../../src/options/load.ts';
import { temporaryFolder } from '../support/files.ts';

export async function reopen(root, overrides = {}) {
  return openArchive(await loadOptions({ site: root, ...overrides }));
}

/** Opens a new site whose folder holds `files`. */
export async function archiveOf(files, options = '{}') {
  const root = temporaryFolder({ ...files, 'threadpress.config.mjs': `export default ${options};` });
  return { root, archive: await reopen(root) };
}

export const idsOf = (archive) =>
  archive
    .summaries()
    .map(({ id }) => id)
    .sort();
