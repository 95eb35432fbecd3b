import * as z from 'zod/mini';
import { markerFields, markerOpening } from '../marker.ts';
import type { ConfluencePage } from './api.ts';

const schema = z.object({
  ...markerFields,
  /** Of what we last sent. */
  hash: z.string(),
  /** The time of the version that created the page. Version 1 of the property does not have it. */
  createdAt: z.optional(z.string()),
});

/** It is kept twice: in a page property, which an edit cannot touch, and in the body's last line. */
export type ConfluenceMarker = z.infer<typeof schema>;

export function propertyValue(marker: ConfluenceMarker) {
  return { version: 2, ...marker };
}

export function readProperty(value: unknown, key: string): ConfluenceMarker | undefined {
  const { data } = schema.safeParse(value);
  return data?.key === key ? data : undefined;
}

/** Ends the body, and so is saved with the page. The property takes a second call. */
export function markerLine({ key, turns, pages, hash, selection }: ConfluenceMarker): string {
  return `${markerOpening} (${key}, turns ${turns}, pages ${pages}, revision ${hash}${selection && `, ${selection}`})`;
}

const linePattern = new RegExp(
  String.raw`${markerOpening} \(([\w-]{1,50}), turns (\d+), pages (\d+), revision (\w+)(?:, ([^()]*))?\)`,
  'g',
);

export function readMarkerLine({ body }: ConfluencePage, ownKey: string): ConfluenceMarker | undefined {
  const [, key, turns, pages, hash, selection = ''] =
    [...(body?.storage?.value ?? '').matchAll(linePattern)].at(-1) ?? [];
  return readProperty({ key, turns: Number(turns), pages: Number(pages), hash, selection }, ownKey);
}

export function versionMessage(hash: string): string {
  return `${markerOpening} (revision ${hash})`;
}

export function versionTime({ version }: ConfluencePage): string | undefined {
  return version.createdAt ?? version.when;
}

/** A page and its first version are given their times separately. */
const creationMilliseconds = 5000;

/**
 * Whether the present version is the one that the marker describes. Its number cannot tell, as deleting an old version
 * renumbers the others. An update carries our message. A first version can have none, so it is known by its time.
 */
export function isOurVersion(page: ConfluencePage, marker: ConfluenceMarker): boolean {
  if (page.version.message) return page.version.message === versionMessage(marker.hash);
  if (page.version.number > 1) return false;

  const time = Date.parse(versionTime(page) ?? '');
  const created = Date.parse(marker.createdAt ?? page.createdAt ?? page.history?.createdDate ?? '');
  return Math.abs(time - created) < creationMilliseconds;
}
