import { defineLiveCollection } from 'astro:content';
import { z } from 'astro/zod';
import type { Summary } from '../model/summary.ts';
import { sessionLoader } from './loader.ts';

const count = z.number().nonnegative();
const time = z.string().nullable();
const name = z.string().nullable();
const tally = z.array(z.tuple([z.string(), count]));

const schema = z.object({
  id: z.string().min(1),
  agentId: z.string().optional(),
  format: z.string(),
  title: z.string().min(1),
  provider: name,
  models: z.array(z.string()),
  startedAt: time,
  endedAt: time,
  zoneUnknown: z.boolean().optional(),
  project: name,
  author: name,
  branch: name,
  repositoryUrl: z.string().optional(),
  pullRequestUrls: z.array(z.string()).optional(),
  tags: z.record(z.string(), z.string()),
  usage: z.object({ input: count, output: count, cacheRead: count, cacheWrite: count }).optional(),
  counts: z.object({ prompts: count, thinking: count, toolCalls: count }),
  outcome: z.string(),
  trivial: z.boolean(),
  promptKey: z.string().nullable(),
  tools: tally,
  files: tally,
  digest: z.string(),
  bytes: count,
}) satisfies z.ZodType<Summary>;

export const collections = { sessions: defineLiveCollection({ loader: sessionLoader, schema }) };
