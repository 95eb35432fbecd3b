import * as z from 'zod/mini';
import { type Marker, markerOpening } from '../service.ts';
import type { RemotePage } from './api.ts';

/** Our page property: what we last wrote, and the version that the page then had. */
export interface Stamp extends Marker {
  hash: string;
  pageVersion: number;
}

const schema = z.object({
  key: z.string(),
  turns: z.number(),
  pages: z.int().check(z.maximum(10_000)),
  hash: z.string(),
  pageVersion: z.number(),
});

export function readStamp(value: unknown, key: string): Stamp | undefined {
  const { data } = schema.safeParse(value);
  return data?.key === key ? data : undefined;
}

/** Ends the body and is the version's message, which are saved with the page. The property takes a second call. */
export function stampLine({ key, turns, pages, hash }: Omit<Stamp, 'pageVersion'>): string {
  return `${markerOpening} (${key}, turns ${turns}, pages ${pages}, revision ${hash})`;
}

const line = new RegExp(
  String.raw`${markerOpening} \((tp-[\da-f-]{1,30}), turns (\d+), pages (\d+), revision (\w+)\)`,
  'g',
);

/** The stamp of a page whose present version we wrote, if the push was killed before it saved the property. */
export function recoverStamp({ version, body }: RemotePage, ownKey: string): Stamp | undefined {
  // A first version has no message.
  const text = (version.number === 1 ? body?.storage?.value : version.message) ?? '';
  const [, key, turns, pages, hash] = [...text.matchAll(line)].at(-1) ?? [];
  return readStamp({ key, turns: Number(turns), pages: Number(pages), hash, pageVersion: version.number }, ownKey);
}
