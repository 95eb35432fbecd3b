import { type BodyLocation, loadBody } from '../../archive/bodies.ts';
import type { Batch } from '../../cache/pool.ts';
import type { Unit } from '../../cache/store.ts';
import type { Summary } from '../../model/summary.ts';
import { sessionFiles } from '../session-files.ts';
import { type Renderer, siteContext, storeSiteFiles } from './renderer.ts';

export interface SessionJob {
  summary: Summary;
  /** Other sessions with the same prompt. */
  related: Summary[];
  body: BodyLocation;
}

export async function renderSessions({ items, context }: Batch<SessionJob, Renderer>): Promise<Unit<string[]>[]> {
  const units: Unit<string[]>[] = [];

  for (const { summary, related, body } of items) {
    const site = await siteContext(context, [summary, ...related]);
    const { files, languages } = await sessionFiles(
      loadBody(body),
      related.map(({ id }) => id),
      site,
    );
    units.push({ files: storeSiteFiles(context.options, files), meta: languages });
  }

  return units;
}
