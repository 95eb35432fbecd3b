import type { Options } from '../options/schema.ts';
import type { Archive } from './archive.ts';
import { archiveFolder, type Catalogue, readCatalogue } from './catalogue.ts';
import { findInputs, type Inputs } from './sources/inputs.ts';
import type { Progress } from '../cache/pool.ts';
import { isIntact } from '../cache/store.ts';
import { viewOf } from './view.ts';

/** Brings the cache up to date with the sources. Where nothing changed, no transcript is read and no reader loaded. */
export async function openArchive(options: Options, onProgress?: Progress): Promise<Archive> {
  const inputs = findInputs(options);
  const cached = readCatalogue(options.cache);
  const isCurrent =
    cached?.state === inputs.state &&
    cached.groups.every(({ pack }) => !pack || isIntact(archiveFolder(options.cache), pack));

  return viewOf(isCurrent ? cached : await refresh(options, inputs, onProgress), inputs, options.cache);
}

async function refresh(options: Options, inputs: Inputs, onProgress?: Progress): Promise<Catalogue> {
  const [{ withCache }, { refreshCatalogue }] = await Promise.all([
    import('../cache/folder.ts'),
    import('./refresh.ts'),
  ]);
  return withCache(options.cache, () => refreshCatalogue(options, inputs, readCatalogue(options.cache), onProgress));
}
