// Finds the team's write-ups and reads their front matter. Drafts are left out here, so nothing of them is compiled.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import en from 'zod/v4/locales/en.js';
import * as z from 'zod/mini';
import { filesBelow } from '../../cache/paths.ts';
import { messageOf, UserError } from '../../model/errors.ts';

export interface WriteUp {
  /** From the site's folder, such as `content/pages/notes.mdx`. */
  file: string;
  /** Below the base. */
  path: string;
  title: string;
  description?: string | undefined;
  author?: string | undefined;
  /** `YYYY-MM-DD` */
  date?: string | undefined;
  /** For the search index. */
  text: string;
}

export const writeUpsFolder = 'content/pages';

/** A write-up's path below the base, from its file's path below `content/pages/`. */
export function writeUpPath(name: string): string {
  const names = name.replace(/(\/index)?\.mdx$/, '').split('/');
  const slugs = names.map(
    (name) =>
      name
        .normalize()
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}_]+/gu)
        ?.join('-') ?? '-',
  );

  return `pages/${slugs.join('/')}/`;
}

/** The files below `content/pages/` with this ending, but for those whose name or folder starts with `_` or `.`. */
export function writeUpFiles(root: string, ending = '.mdx'): string[] {
  return filesBelow(join(root, writeUpsFolder)).filter((name) => name.endsWith(ending) && !/(^|\/)[_.]/.test(name));
}

/** The day that a date names. Numbers alone are read only in ISO order, since `11.12.2026` is two different days. */
function dayOf(date: string | Date): string | undefined {
  const isClear =
    typeof date !== 'string' || /^\d{4}-\d\d-\d\d$|^(\d\d?\.? [a-z]{3,}|[a-z]{3,}\.? \d\d?),? \d{4}$/i.test(date);
  const parsed = typeof date === 'string' ? new Date(`${date} 00:00 UTC`) : date;
  return isClear && !Number.isNaN(parsed.getTime()) ? parsed.toISOString().slice(0, 10) : undefined;
}

const dateError = 'expected a date such as 2026-12-11';

const frontMatterSchema = z.object({
  title: z.string(),
  description: z.optional(z.string()),
  author: z.optional(z.string()),
  date: z.optional(z.pipe(z.pipe(z.union([z.string(), z.date()], dateError), z.transform(dayOf)), z.string(dateError))),
  draft: z.optional(z.boolean()),
  /** Published only beside the sample sessions, which it embeds. */
  sample: z.optional(z.boolean()),
});

/** The write-ups to publish, newest first. */
export async function readWriteUps(root: string, showsSamples: boolean): Promise<WriteUp[]> {
  for (const name of writeUpFiles(root, '.md')) {
    console.warn(
      `${writeUpsFolder}/${name}: not published. A write-up's name ends in .mdx, and a draft's starts with _.`,
    );
  }

  const names = writeUpFiles(root);
  if (names.length === 0) return [];

  // Only a site with write-ups pays for the parsers.
  const [{ parseFrontmatter }, { plainText }] = await Promise.all([
    import('astro/markdown'),
    import('./plain-text.ts'),
  ]);
  const writeUps: WriteUp[] = [];

  for (const name of names) {
    const file = `${writeUpsFolder}/${name}`;
    const source = readFileSync(join(root, file), 'utf8');

    // Spaces stand in for the front matter, so that an error in the text names its true line.
    const { frontmatter, content } = naming(file, () => parseFrontmatter(source, { frontmatter: 'empty-with-spaces' }));
    if (frontmatter.draft === true || (frontmatter.sample === true && !showsSamples)) continue;

    const given = Object.entries(frontmatter).filter(([, value]) => value !== null && value !== '');
    const parsed = frontMatterSchema.safeParse(Object.fromEntries(given), { error: en().localeError });
    if (!parsed.success) {
      const faults = parsed.error.issues.map(({ path: [field], message }) => {
        const line = source.split('\n').findIndex((text) => text.startsWith(`${String(field)}:`)) + 1;
        return `${file}:${line || 1}: ${String(field)}: ${message}`;
      });
      throw new UserError(faults.join('\n'));
    }

    const { title, description, author, date } = parsed.data;
    const path = writeUpPath(name);
    const rival = writeUps.find((other) => other.path === path);
    if (rival) throw new UserError(`${rival.file}: ${file} has the same address, /${path}. Rename one of them.`);

    const text = [description ?? [], naming(file, () => plainText(content))].flat().join('\n');
    writeUps.push({ file, path, title, description, author, date, text });
  }

  return writeUps.sort((a, b) => (b.date ?? '').localeCompare(a.date ?? ''));
}

/** Puts the file, and the line that the parser gives, before a parser's error. */
function naming<Result>(file: string, parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    const { linePos } = error as { linePos?: { line: number }[] };
    const message = (linePos?.[0] ? `${linePos[0].line}: ` : '') + messageOf(error);
    throw new UserError(`${file}:${/^\d/.test(message) ? '' : ' '}${message}`, { cause: error });
  }
}
