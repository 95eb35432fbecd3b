import type { Options } from '../options/schema.ts';
import type { Excerpt } from './excerpt.ts';
import { redactionNote, wikiMaxOutput } from './selection.ts';
import type { Edition } from './writers/confluence.ts';

export interface WriterOptions {
  edition: Edition;
  frontMatter?: boolean;
  components?: Options['components'];
}

export interface Target {
  extension: string;
  /** Applies unless the selection has its own. */
  maxOutput?: number;
  /** Loads only the code that this target needs. */
  write(excerpt: Excerpt, options: WriterOptions): Promise<string>;
}

const documentOf = async (excerpt: Excerpt) => (await import('./document/index.ts')).documentOf(excerpt);

export const targets = {
  md: {
    extension: 'md',
    write: async (excerpt, options) =>
      (await import('./writers/markdown.ts')).toMarkdown(await documentOf(excerpt), options),
  },
  html: {
    extension: 'html',
    async write({ session, permalink, subfolder, notes, redactions }, { components }) {
      const { exportHtml } = await import('./html.ts');
      return exportHtml(session, { permalink, subfolder, notes: [...notes, redactionNote(redactions)], components });
    },
  },
  json: {
    extension: 'json',
    write: async (excerpt) => (await import('./writers/json.ts')).toJson(excerpt),
  },
  confluence: {
    extension: 'xml',
    maxOutput: wikiMaxOutput,
    write: async (excerpt, { edition }) =>
      (await import('./writers/confluence.ts')).toConfluence(await documentOf(excerpt), edition),
  },
  notion: {
    extension: 'notion.json',
    maxOutput: wikiMaxOutput,
    write: async (excerpt) => (await import('./writers/notion.ts')).toNotionJson(await documentOf(excerpt)),
  },
} satisfies Record<string, Target>;
