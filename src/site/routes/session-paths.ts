import { hash } from 'node:crypto';
import options from 'virtual:threadpress/options';
import type { Summary } from '../../model/summary.ts';
import { getManifest, getSessions } from '../sessions.ts';

const maxRelated = 6;

export type SessionLink = Pick<Summary, 'id' | 'title'>;

/**
 * The static paths of sessions' pages or of their overflow pages. Astro renders one again only when its `cacheKey`
 * changes, so the key must cover all that the page shows.
 */
export async function sessionPaths<Params>(kind: 'pages' | 'overflow', paramsOf: (path: string) => Params) {
  const summaries = await getSessions();
  const { sessions, siteKey } = getManifest();
  const views = new Map(sessions.map((session) => [session.id, session[kind]]));

  // The oldest are listed, so that one more session with a common prompt changes no other page.
  const byPrompt = Map.groupBy(summaries.toReversed(), ({ promptKey }) => promptKey);
  const relatedTo = (summary: Summary) =>
    (summary.promptKey === null ? [] : (byPrompt.get(summary.promptKey) ?? []))
      .slice(0, maxRelated + 1)
      .filter((other) => other !== summary)
      .slice(0, maxRelated);

  const byId = new Map(summaries.map((summary) => [summary.id, summary]));
  const linksTo = (ids: string[] = []) =>
    ids.flatMap((id) => byId.get(id) ?? []).map(({ id, title }): SessionLink => ({ id, title }));

  return summaries.flatMap((session) => {
    const related = relatedTo(session);
    const chain = { earlier: linksTo(session.continues), later: linksTo(session.continuedBy) };
    const shown = JSON.stringify([siteKey, session, related, chain]);

    return (views.get(session.id) ?? []).map((view) => ({
      params: { id: session.id, ...paramsOf(view.path) },
      props: { session, related, chain, view },
      // Without a key Astro keeps no copy. A host's cache is not ours to clear when a session is retracted.
      ...(options.isStandalone && { cacheKey: hash('sha256', view.digest + shown, 'base64url') }),
    }));
  });
}
