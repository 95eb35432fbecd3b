// What routes and components read: the `sessions` collection, and the content that was prepared for its pages.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { getCollection } from 'astro:content';
import paths from 'virtual:threadpress/paths';
import { newestFirst, type Summary } from '../model/summary.ts';
import type { CachedView, Manifest } from './content/pages.ts';

const missingCollection = `Threadpress needs a collection named "sessions". Add it to src/content.config.ts:

import { defineCollection } from 'astro:content';
import { sessionsLoader, sessionsSchema } from 'threadpress/loader';

export const collections = { sessions: defineCollection({ loader: sessionsLoader(), schema: sessionsSchema() }) };`;

/** A build asks once. In `astro dev` the answer can change between requests. */
export function oncePerBuild<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return import.meta.env.DEV ? make : () => (value ??= make());
}

/** Every session's summary, newest first. */
export const getSessions = oncePerBuild(async (): Promise<Summary[]> => {
  const entries = await getCollection('sessions');
  if (entries.length === 0 && getManifest().sessions.length > 0) throw new Error(missingCollection);
  return entries.map(({ data }) => data).sort(newestFirst);
});

export const getManifest = oncePerBuild((): Manifest => JSON.parse(readFileSync(paths.manifest, 'utf8')));

export function readView<View>({ digest }: CachedView): View {
  return JSON.parse(readFileSync(join(paths.views, digest), 'utf8'));
}

/** Node loads the renderer, with its native parser and its grammars, so that Vite need not bundle it. */
export function getRenderer(): typeof import('./content/worker.ts') {
  return createRequire(paths.renderer)(paths.renderer);
}
