import { exportData } from '../export/menu-data.ts';
import { sessionPath } from '../model/permalinks.ts';
import { resumeCommand } from '../model/resume.ts';
import type { Session } from '../model/session.ts';
import { grammarFiles } from '../render/highlight/grammars.ts';
import { renderSession } from '../render/page/index.ts';
import type { SiteContext, SiteFile } from './context.ts';
import type { SessionPageProps } from './templates/props.ts';

export interface SessionFiles {
  files: SiteFile[];
  /** The grammars that its pages may load in the browser. */
  languages: string[];
}

/** A session's page and side files. `related` holds the ids of others with the same prompt, all in the collection. */
export async function sessionFiles(session: Session, related: string[], site: SiteContext): Promise<SessionFiles> {
  const { base, repositories } = site.options;
  const repositoryUrl = Object.entries(repositories).find(([project]) => project === session.project)?.[1];
  const { pages, rests, images, languages } = await renderSession(session, { base, repositoryUrl });

  const folder = sessionPath('', session.id);
  const files: SiteFile[] = images.map(({ path, content }) => ({ path: folder + path, content }));
  const add = async (path: string, props: unknown) => {
    files.push({ path: `${folder}${path}index.html`, content: await site.render(folder + path, props) });
  };

  const data = exportData(session);
  const exportSource = 'json' in data ? data : { href: base + folder + data.path };
  if ('bytes' in data) files.push({ path: folder + data.path, content: data.bytes });

  for (const page of pages) {
    const links = pages.map(({ path, firstAnchor }) => {
      return { href: base + folder + path, firstAnchor, current: path === page.path };
    });

    const props: SessionPageProps = {
      html: page,
      pages: links,
      resume: resumeCommand(session),
      relatedIds: related,
      exportSource,
    };
    await add(page.path, props);
  }

  for (const { path, html } of rests) await add(path, { html });
  return { files, languages };
}

/** What the sessions' pages share, given every language that any of them named. */
export function sharedFiles(languages: string[]): Promise<SiteFile[]> {
  return grammarFiles(languages);
}
