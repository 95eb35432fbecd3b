import * as z from 'zod/mini';
import { base64, imageMediaType, maxSubagentDepth } from '../limits.ts';
import type { Block, Session, Subagent } from '../../model/session.ts';
import { isObject } from '../json-lines.ts';
import { readTime } from '../times.ts';

const optional = z.exactOptional;
const label = z.nullable(z.string());
const count = z.int().check(z.gte(0, 'should not be negative'));

const utcTime = z.regexes.datetime({});

// Another program may have respelled a time, which is harmless while it has a zone.
const time = z.pipe(
  z
    .string()
    .check(z.refine((spelling) => readTime(spelling)?.hasZone, 'should be a time such as 2026-04-24T09:09:00Z')),
  z.transform((spelling) => (utcTime.test(spelling) ? spelling : (readTime(spelling)?.iso ?? spelling))),
);

const text = z.pipe(
  z.union([z.string(), z.array(z.string())], 'should be a string or an array of lines'),
  z.transform((lines) => (typeof lines === 'string' ? lines : lines.join('\n'))),
);

// Checked by hand, since `z.record` drops a key named `__proto__`, and would put a key's text in a message.
const tags = z.custom<Session['tags']>(
  (value) => isObject(value) && Object.values(value).every((item) => typeof item === 'string'),
  'should be an object of strings',
);

const image = z.strictObject({
  type: z.literal('image'),
  mediaType: z.string().check(z.regex(imageMediaType, 'should be a media type, such as image/png')),
  data: z.nullable(z.string().check(z.regex(base64, 'should be base64'))),
});

const path = optional(z.string());
const checklistItem = z.strictObject({ status: z.enum(['pending', 'active', 'done', 'cancelled']), text });

const parts = z.array(
  z.discriminatedUnion('type', [
    z.strictObject({ type: z.enum(['command', 'plain', 'markdown']), text }),
    z.strictObject({ type: z.literal('code'), path, language: optional(z.string()), firstLine: optional(count), text }),
    z.strictObject({
      type: z.literal('diff'),
      path,
      change: optional(z.enum(['created', 'deleted'])),
      movedFrom: path,
      text,
    }),
    z.strictObject({
      type: z.literal('question'),
      text,
      options: z.array(z.strictObject({ text, description: optional(text) })),
    }),
    z.strictObject({ type: z.literal('checklist'), items: z.array(checklistItem) }),
    z.strictObject({ type: z.literal('fields'), fields: z.array(z.strictObject({ name: z.string(), value: text })) }),
    image,
  ]),
);

const toolCall = {
  type: z.literal('tool'),
  name: z.string(),
  kind: z.enum(['shell', 'read', 'edit', 'write', 'search', 'web', 'plan', 'task', 'question', 'approval', 'other']),
  subject: z.string(),
  description: optional(text),
  path,
  outcome: optional(
    z.strictObject({ status: z.enum(['ok', 'failed', 'cancelled', 'refused']), exitCode: optional(z.int()) }),
  ),
  input: parts,
  output: parts,
  requested: optional(z.strictObject({ subject: z.string(), path, input: optional(parts) })),
};

const notice = z.strictObject({
  type: z.literal('notice'),
  kind: z.enum(['context', 'compaction', 'interruption', 'command-output', 'rewind', 'error', 'status']),
  text,
});

const flatBlocks = [
  z.strictObject({ type: z.literal('text'), model: optional(z.string()), text }),
  z.strictObject({ type: z.literal('thinking'), text }),
  notice,
  z.strictObject({ type: z.literal('omitted') }),
  image,
] as const;

/** Each level of subagents has its own schema, so that no file can make the check recurse without end. */
function blocksAt(depth: number): z.ZodMiniType<Block[]> {
  if (depth > maxSubagentDepth) return z.never(`nests subagents more than ${maxSubagentDepth} deep`);

  const subagent = z.strictObject({
    type: z.literal('subagent'),
    name: optional(z.string()),
    model: optional(z.string()),
    prompt: z.nullable(text),
    blocks: z.lazy(() => blocksAt(depth + 1)),
  }) satisfies z.ZodMiniType<Subagent>;

  const tool = z.strictObject({ ...toolCall, subagent: optional(subagent) });
  return z.array(z.discriminatedUnion('type', [...flatBlocks, tool, subagent]));
}

const tokens = { input: count, output: count, cacheRead: count, cacheWrite: count };
const usageRows = z.array(z.strictObject({ model: label, day: label, subagent: optional(z.boolean()), ...tokens }));

const turn = z.strictObject({
  number: count,
  at: optional(time),
  prompt: z.nullable(
    z.strictObject({ kind: z.enum(['text', 'command', 'shell']), text, images: optional(z.array(image)) }),
  ),
  notice: optional(notice),
  hidden: optional(z.boolean()),
  usage: optional(usageRows),
  blocks: blocksAt(0),
});

const numbersRise = z.refine<{ number: number }[]>(
  (turns) => turns.every(({ number }, index) => number > (turns[index - 1]?.number ?? -1)),
  'should have numbers that rise',
);

export const sessionSchema: z.ZodMiniType<Session> = z.strictObject({
  id: z.string().check(z.minLength(1, 'should not be empty')),
  agentId: optional(z.string()),
  format: z.string(),
  title: z.string(),
  provider: label,
  models: z.array(z.string()),
  startedAt: z.nullable(time),
  endedAt: z.nullable(time),
  zoneUnknown: optional(z.boolean()),
  project: label,
  author: label,
  branch: label,
  cwd: optional(z.string()),
  cwdInferred: optional(z.boolean()),
  repositoryUrl: optional(z.string()),
  pullRequestUrls: optional(z.array(z.string())),
  command: optional(text),
  stdin: optional(text),
  tags,
  usage: optional(z.strictObject(tokens)),
  usageByModel: optional(usageRows),
  continues: optional(z.array(z.string())),
  continuedBy: optional(z.array(z.string())),
  note: optional(z.string()),
  pinned: optional(z.boolean()),
  movedAnchors: optional(tags),
  turns: z.array(turn).check(numbersRise),
});

/** Words an issue that has no message of its own, without quoting the file. */
export function describeIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.code === 'invalid_type')
    return issue.input === undefined ? 'is missing' : `should be of type ${issue.expected}`;
  if (issue.code === 'invalid_value') return `should be one of ${issue.values.join(', ')}`;
  return issue.code === 'unrecognized_keys' ? 'has a field that does not belong' : 'has a value that is not allowed';
}
