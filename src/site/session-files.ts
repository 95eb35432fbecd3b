import type { Session } from '../model/session.ts';
import type { SiteContext, SiteFile } from './context.ts';

export interface SessionFiles {
  files: SiteFile[];
  /** The grammars that its pages may load in the browser. */
  languages: string[];
}

/** A session's page and side files. `related` holds the ids of others with the same prompt, all in the collection. */
export async function sessionFiles(session: Session, related: string[], site: SiteContext): Promise<SessionFiles> {
  const path = `s/${session.id}/`;
  return { files: [{ path: `${path}index.html`, content: await site.render(path, { related }) }], languages: [] };
}

/** What the sessions' pages share, given every language that any of them named. */
export async function sharedFiles(languages: string[]): Promise<SiteFile[]> {
  return languages.flatMap(() => []);
}
