import type { Loader } from 'astro/loaders';
import { z } from 'astro/zod';
import type { Summary } from '../model/summary.ts';

/** How the loader gets the sessions from the integration, which has the options. */
export interface LoaderHooks {
  'threadpress:sessions'(): Promise<{
    summaries: Summary[];
    /** Changes with anything else that pages show. Astro's dev server reloads them when the store changes. */
    revision: string;
  }>;
}

/** Fills the collection `sessions` with a summary of each redacted session. Their bodies stay in our cache. */
export function sessionsLoader(): Loader {
  return {
    name: 'threadpress',
    async load({ config, store, meta, parseData, generateDigest }) {
      const hooks = config.integrations.find(({ name }) => name === 'threadpress')?.hooks as LoaderHooks | undefined;
      if (!hooks) throw new Error('sessionsLoader() needs threadpress() among the integrations in astro.config.mjs.');

      const { summaries, revision } = await hooks['threadpress:sessions']();
      meta.set('revision', revision);

      const ids = new Set(summaries.map(({ id }) => id));
      for (const id of store.keys()) if (!ids.has(id)) store.delete(id);

      for (const summary of summaries) {
        const { id } = summary;
        const digest = generateDigest({ ...summary });
        if (store.get(id)?.digest !== digest)
          store.set({ id, digest, data: await parseData({ id, data: { ...summary } }) });
      }
    },
  };
}

/** Checks the fields that `/sessions.json` has too. The others pass as they are. */
export function sessionsSchema(): z.ZodType<Summary> {
  const count = z.number().nonnegative();
  const name = z.string().nullable();

  const schema = z.looseObject({
    id: z.string().min(1),
    title: z.string().min(1),
    provider: name,
    models: z.array(z.string()),
    startedAt: z.string().nullable(),
    project: name,
    author: name,
    branch: name,
    tags: z.record(z.string(), z.string()),
    counts: z.looseObject({ prompts: count, thinking: count, toolCalls: count }),
  });

  return schema as z.ZodType as z.ZodType<Summary>;
}
