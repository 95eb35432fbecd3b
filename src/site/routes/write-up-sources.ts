import type { APIRoute } from 'astro';
import { getWriteUps } from '../write-ups/collection.ts';
import type { WriteUpSource } from '../write-ups/files.ts';

/** Tells the build what the collection holds. It is never published. */
export const GET: APIRoute = async ({ locals }) => {
  const writeUps = await getWriteUps(locals.showsSamples);
  return Response.json(writeUps.map(({ id, data, body = '' }): WriteUpSource => ({ file: id, ...data, body })));
};
