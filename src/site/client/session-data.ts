import type { Session } from '../../model/session.ts';

/** The session that a page shows, from the data that its Export menu holds or names. */
export async function sessionOfPage(page: Document, signal?: AbortSignal): Promise<Session> {
  const menu = page.querySelector<HTMLElement>('.export-menu');
  const source = menu?.dataset.source;
  if (!source) return JSON.parse(menu?.querySelector('script')?.text ?? '');

  const { ok, body } = await fetch(source, { signal });
  if (!ok || !body) throw new Error('The session could not be loaded. Reload the page.');
  return new Response(body.pipeThrough(new DecompressionStream('gzip'))).json();
}
