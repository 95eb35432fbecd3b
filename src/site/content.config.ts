import { defineCollection } from 'astro:content';
import { glob } from 'astro/loaders';
import { z } from 'astro/zod';
import pagesFolder from 'virtual:threadpress/pages-folder';

const pages = defineCollection({
  // An entry goes by its file, so that two with one slug are both seen and every error can name its file.
  loader: glob({ base: pagesFolder, pattern: '**/[^_]*.mdx', generateId: ({ entry }) => entry }),
  schema: z.object({
    title: z.string().min(1),
    description: z.string().optional(),
    author: z.string().optional(),
    date: z.coerce.date().optional(),
    /** Published only beside the sample sessions, which it embeds. */
    sample: z.boolean().default(false),
  }),
});

export const collections = { pages };
