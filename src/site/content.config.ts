// The content configuration of a site that is only Threadpress. A site that hosts it has these lines in its own.
import { defineCollection } from 'astro/content/config';
import { sessionsLoader, sessionsSchema } from './loader.ts';

export const collections = { sessions: defineCollection({ loader: sessionsLoader(), schema: sessionsSchema() }) };
