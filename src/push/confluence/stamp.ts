import * as z from 'zod/mini';
import { type Marker, markerFields, markerOpening } from '../marker.ts';
import type { RemotePage } from './api.ts';

/** Our page property: what we last wrote, and the version that the page then had. */
export interface Stamp extends Marker {
  hash: string;
  pageVersion: number;
}

const schema = z.object({ ...markerFields, hash: z.string(), pageVersion: z.number() });

export function readStamp(value: unknown, key: string): Stamp | undefined {
  const { data } = schema.safeParse(value);
  return data?.key === key ? data : undefined;
}

/** Ends the body, and so is saved with the page. The property takes a second call. */
export function stampLine({ key, turns, pages, hash, selection }: Omit<Stamp, 'pageVersion'>): string {
  return `${markerOpening} (${key}, turns ${turns}, pages ${pages}, revision ${hash}${selection && `, ${selection}`})`;
}

/** Tells a version that we wrote from a person's edit, which leaves the body's line in place. */
export function versionMessage(hash: string): string {
  return `${markerOpening} (revision ${hash})`;
}

const line = new RegExp(
  String.raw`${markerOpening} \(([\w-]{1,50}), turns (\d+), pages (\d+), revision (\w+)(?:, ([^()]*))?\)`,
  'g',
);

/** The stamp of a page whose present version we wrote, if the push was killed before it saved the property. */
export function recoverStamp({ version, body }: RemotePage, ownKey: string): Stamp | undefined {
  const [, key, turns, pages, hash = '', selection = ''] =
    [...(body?.storage?.value ?? '').matchAll(line)].at(-1) ?? [];

  // A first version has no message.
  if (version.number > 1 && version.message !== versionMessage(hash)) return undefined;

  const counts = { turns: Number(turns), pages: Number(pages) };
  return readStamp({ key, ...counts, hash, selection, pageVersion: version.number }, ownKey);
}
