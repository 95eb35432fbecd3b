import type { Archive } from '../../archive/archive.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import type { WriteUp } from '../../search/documents.ts';
import { pageFile, type SiteContext, type SiteFile } from '../context.ts';
import { writeUpPath } from './paths.ts';
import type { Renderers } from './renderers.ts';

export interface WriteUpSource {
  /** Below `content/pages/`. */
  file: string;
  title: string;
  description?: string | undefined;
  body: string;
}

export interface WriteUpProps extends Renderers {
  file: string;
}

/** The team's own pages and their index, and their text for search. */
export async function writeUpFiles(
  archive: Archive,
  site: SiteContext,
): Promise<{ files: SiteFile[]; writeUps: WriteUp[] }> {
  const sources: WriteUpSource[] = JSON.parse(new TextDecoder().decode(await site.render('write-ups.json')));
  if (sources.length === 0) return { files: [], writeUps: [] };

  // Only a site with write-ups pays for the Markdown parser and the highlighter.
  const [{ renderersFor }, { plainText }] = await Promise.all([import('./renderers.ts'), import('./plain-text.ts')]);
  const renderers = renderersFor(archive, site.options.base);
  const files = [await pageFile(site, 'pages/')];
  const writeUps: WriteUp[] = [];

  for (const { file, title, description, body } of sources) {
    const path = writeUpPath(file);
    const props: WriteUpProps = { file, ...renderers };

    try {
      const rival = sources.find((other) => other.file !== file && writeUpPath(other.file) === path);
      if (rival) throw new UserError(`${rival.file} has the same address, /${path}. Rename one of them.`);

      files.push(await pageFile(site, path, props));
      writeUps.push({ path, title, text: [description ?? [], plainText(body)].flat().join('\n') });
    } catch (error) {
      throw new UserError(`content/pages/${file}: ${messageOf(error)}`, { cause: error });
    }
  }

  return { files, writeUps };
}
