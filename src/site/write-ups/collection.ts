import { type CollectionEntry, getCollection } from 'astro:content';

export type WriteUp = CollectionEntry<'pages'>;

let all: Promise<WriteUp[]> | undefined;

/** The write-ups to publish, newest first. Every page asks, so the collection is read once. */
export async function getWriteUps(showsSamples: boolean): Promise<WriteUp[]> {
  const time = ({ data }: WriteUp) => data.date?.getTime() ?? 0;

  return (await (all ??= getCollection('pages')))
    .filter(({ data }) => showsSamples || !data.sample)
    .sort((a, b) => time(b) - time(a) || (a.id < b.id ? -1 : 1));
}
