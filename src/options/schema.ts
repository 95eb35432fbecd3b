import * as z from 'zod/mini';
import { providerKeys } from '../model/providers.ts';
import { escapeRegExp } from '../model/text.ts';

const text = z.string().check(z.minLength(1));
const list = <Item extends z.ZodMiniType>(item: Item) => z.prefault(z.array(item), []);
const flag = (value: boolean) => z.prefault(z.boolean(), value);
const address = z.url({ protocol: /^https?$/, error: 'expected an address such as https://ai.example.com' });

const dollars = z.number().check(z.gte(0));
const price = z.strictObject({
  input: dollars,
  output: dollars,
  cacheRead: z.optional(dollars),
  cacheWrite: z.optional(dollars),
});

/** A regular expression as plain data, so that it can be part of a cache key. */
export interface Pattern {
  source: string;
  flags: string;
}

/** A string stands for itself. */
const pattern = z.pipe(
  z.union([text, z.instanceof(RegExp)], 'expected a string or a regular expression'),
  z.transform((value): Pattern => {
    if (typeof value !== 'string') return { source: value.source, flags: value.flags.replace(/[gy]/g, '') };
    return { source: escapeRegExp(value), flags: '' };
  }),
);

const source = z.pipe(
  z.union(
    [text, z.strictObject({ path: text, author: z.optional(text), project: z.optional(text) })],
    'expected a path, or { path, author, project }',
  ),
  z.transform((value): Source => (typeof value === 'string' ? { path: value } : value)),
);

export interface Source {
  path: string;
  author?: string | undefined;
  project?: string | undefined;
}

export const baseSchema = z.pipe(
  z.string().check(z.regex(/^\/?((?!\.+(\/|$))[\w.~@+-]+(\/|$))*$/, 'expected a URL path such as /team/ai/')),
  z.transform((path) => `/${path}/`.replace(/\/+/g, '/')),
);

/** The components that a team can replace with its own. */
export const componentNames = ['SessionHeader', 'Prompt', 'Reply', 'Thinking', 'ToolCall'] as const;

export const optionsSchema = z.strictObject({
  title: z.prefault(text, 'Threadpress'),
  logo: z.optional(text),
  siteUrl: z.optional(address),
  base: z.optional(baseSchema),
  prefix: z.prefault(baseSchema, '/'),
  customCss: list(text),
  templates: z.prefault(z.partialRecord(z.enum(providerKeys), text), {}),
  components: z.prefault(z.partialRecord(z.enum(componentNames), text), {}),
  repositories: z.prefault(z.record(text, address), {}),
  prices: z.prefault(z.record(text, price), {}),
  sources: z.prefault(z.array(source), ['content']),
  out: z.prefault(text, 'dist'),
  cache: z.prefault(text, '.threadpress'),
  encrypt: flag(false),
  encryptionSalt: z.optional(text),
  exclude: z.prefault(z.strictObject({ ids: list(text), projects: list(text), patterns: list(pattern) }), {}),
  publish: z.prefault(z.strictObject({ thinking: flag(true), toolOutput: flag(true), images: flag(false) }), {}),
  redact: z.prefault(z.strictObject({ patterns: list(pattern), allow: list(pattern) }), {}),
});

/** What `threadpress.config.mjs` exports. */
export type UserOptions = z.input<typeof optionsSchema>;

/** Checked and complete. Every path in it is absolute, and `siteUrl` is an origin. */
export interface Options extends Omit<z.output<typeof optionsSchema>, 'base' | 'templates' | 'components'> {
  /** The URL path of the list of sessions: the site's base, then `prefix`. Both start and end with a slash. */
  base: string;
  templates: Record<string, string>;
  components: Record<string, string>;
  /** The site's folder, which holds the options file, `content/` and `public/`. */
  root: string;
  /** No option: sessions that one person holds back, which count as retracted while that person's logs are read. */
  heldSessions?: { id: string; fingerprints: string[] }[];
}

/** The URL path of the output folder, which is Astro's `base`. */
export function siteBase({ base, prefix }: Options): string {
  return base.slice(0, base.length - prefix.length + 1);
}

/** The team's own files that the options name. */
export function namedFiles({ logo, customCss, templates, components }: Options): string[] {
  return [logo ?? [], customCss, Object.values(templates), Object.values(components)].flat();
}
