import type { Edition } from './confluence.ts';
import type { Excerpt } from './excerpt.ts';
import { wikiMaxOutput } from './selection.ts';

export interface Target {
  extension: string;
  /** Applies unless the selection has its own. */
  maxOutput?: number;
  /** Loads only the code that this target needs. */
  write(excerpt: Excerpt, edition: Edition): Promise<string>;
}

const outline = async (excerpt: Excerpt) => (await import('./outline.ts')).outlineOf(excerpt);

export const targets = {
  md: {
    extension: 'md',
    write: async (excerpt) => (await import('./markdown.ts')).toMarkdown(await outline(excerpt)),
  },
  html: {
    extension: 'html',
    write: async ({ session, ...context }) => (await import('./html.ts')).exportHtml(session, context),
  },
  json: {
    extension: 'json',
    write: async (excerpt) => (await import('./json.ts')).toJson(excerpt),
  },
  confluence: {
    extension: 'xml',
    maxOutput: wikiMaxOutput,
    write: async (excerpt, edition) => (await import('./confluence.ts')).toConfluence(await outline(excerpt), edition),
  },
  notion: {
    extension: 'notion.json',
    maxOutput: wikiMaxOutput,
    write: async (excerpt) => (await import('./notion.ts')).toNotionJson(await outline(excerpt)),
  },
} satisfies Record<string, Target>;
