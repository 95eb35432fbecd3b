import { sessionPath } from '../../../model/permalinks.ts';
import type { Session } from '../../../model/session.ts';
import { base, fetchOrFail } from '../entries.ts';
import { sessionOfPage } from '../session-data.ts';
import { loadRest } from '../session/listings.ts';

export interface PublishedSession {
  session: Session;
  /** A reply as the session's page shows it. A long session's later pages are fetched only when they are needed. */
  drawnReply(anchor: string): Promise<Element | undefined>;
}

export async function openSession(id: string, signal: AbortSignal): Promise<PublishedSession> {
  const replies = new Map<string, Element>();
  let next: string | null | undefined;

  async function readPage(address: string): Promise<Document> {
    const response = await fetchOrFail(address, { cache: 'no-cache', signal });
    const page = new DOMParser().parseFromString(await response.text(), 'text/html');

    for (const reply of page.querySelectorAll('[data-block="text"][id]')) replies.set(reply.id, reply);
    next = page.querySelector('.pager a[rel="next"]')?.getAttribute('href');
    return page;
  }

  return {
    session: await sessionOfPage(await readPage(sessionPath(base, id)), signal),

    async drawnReply(anchor) {
      while (!replies.has(anchor) && next) await readPage(next);

      const reply = replies.get(anchor);
      for (const listing of reply?.querySelectorAll('.code') ?? []) while (await loadRest(listing));
      reply?.removeAttribute('id');
      return reply;
    },
  };
}
