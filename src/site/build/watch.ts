import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findInputs } from '../../archive/sources/inputs.ts';
import { messageOf } from '../../model/errors.ts';
import type { Options } from '../../options/schema.ts';
import { filesBelow } from './folders.ts';
import { currentTemplatesKey } from './templates.ts';

/** Differs whenever a build would give another result, or another error. */
export async function siteState(loadOptions: () => Promise<Options>): Promise<string> {
  try {
    const options = await loadOptions();
    const folder = join(options.root, 'public');
    const publicFiles = filesBelow(folder).map((path) => [path, statSync(join(folder, path)).ctimeMs]);
    return JSON.stringify([findInputs(options).state, currentTemplatesKey(options), publicFiles]);
  } catch (error) {
    return messageOf(error);
  }
}

/**
 * Waits until the site's state is no longer `state`, and gives the new one. It looks with the build's own scan rather
 * than with file watchers, so the two cannot disagree about what counts, and it spends a tenth of its time at most.
 */
export async function nextState(loadOptions: () => Promise<Options>, state: string): Promise<string> {
  for (;;) {
    const start = performance.now();
    const current = await siteState(loadOptions);
    if (current !== state) return current;

    await sleep(Math.max(150, 9 * (performance.now() - start)));
  }
}
