import { getLiveCollection } from 'astro:content';
import type { Summary } from '../model/summary.ts';

/** Entries of the `sessions` collection, in the order asked for. */
export async function getSessions(ids: string[]): Promise<Summary[]> {
  const { entries = [], error } = await getLiveCollection('sessions', { ids });
  if (error) throw error;
  return entries.map((entry) => entry.data);
}

export async function getSession(id: string | undefined): Promise<Summary> {
  const [summary] = await getSessions(id === undefined ? [] : [id]);
  if (!summary) throw new Error(`The collection holds no session ${id}.`);
  return summary;
}
