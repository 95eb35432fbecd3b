import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import en from 'zod/v4/locales/en.js';
import { messageOf, UsageError, UserError } from '../model/errors.ts';
import { baseSchema, type Options, optionsSchema } from './schema.ts';

export const optionsFileName = 'threadpress.config.mjs';

/** From the command line, so paths are relative to the working folder. */
export interface Overrides {
  site?: string | undefined;
  source?: string[] | undefined;
  out?: string | undefined;
  cache?: string | undefined;
  base?: string | undefined;
}

export async function loadOptions(overrides: Overrides = {}): Promise<Options> {
  const root = resolve(overrides.site ?? siteAbove(resolve()) ?? '.');
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`${root}: no such folder.`);

  const file = join(root, optionsFileName);
  const parsed = optionsSchema.safeParse(await importOptions(file), { error: en().localeError });
  if (!parsed.success) {
    const faults = parsed.error.issues.map(
      ({ path, message }) => `${file}: ${[...path, ''].join('.').replace(/\.$/, ': ')}${message}`,
    );
    throw new UserError([...faults, 'The options are listed in docs/options.md.'].join('\n'));
  }

  const given = parsed.data;
  const inRoot = (path: string) => resolve(root, path);
  const site = given.siteUrl === undefined ? undefined : new URL(given.siteUrl);
  const sources = given.sources.map((source) => ({ ...source, path: inRoot(source.path) }));
  const named = overrides.source?.map((path) => resolve(path)) ?? [];

  return {
    ...given,
    root,
    siteUrl: site?.origin,
    base: parseBase(overrides.base ?? given.base ?? site?.pathname ?? '/'),
    logo: given.logo && inRoot(given.logo),
    customCss: given.customCss.map(inRoot),
    templates: Object.fromEntries(Object.entries(given.templates).map(([key, path = '']) => [key, inRoot(path)])),
    sources:
      named.length > 0 ? named.map((path) => sources.find((source) => source.path === path) ?? { path }) : sources,
    out: overrides.out ? resolve(overrides.out) : inRoot(given.out),
    cache: overrides.cache ? resolve(overrides.cache) : inRoot(given.cache),
  };
}

/** The nearest folder with an options file, so that a site's rules hold in its subfolders too. */
function siteAbove(folder: string): string | undefined {
  if (existsSync(join(folder, optionsFileName))) return folder;
  return folder === dirname(folder) ? undefined : siteAbove(dirname(folder));
}

async function importOptions(file: string): Promise<unknown> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return {};

  // The query lets a long-running `dev` see an edited file.
  const module: { default?: unknown } = await import(`${pathToFileURL(file).href}?${stats.mtimeMs}`).catch((error) => {
    throw new UserError(`${file}: cannot be loaded: ${messageOf(error)}`);
  });
  if (module.default === undefined)
    throw new UserError(`${file}: has no default export. Write \`export default { … }\`.`);
  return module.default;
}

function parseBase(base: string): string {
  const parsed = baseSchema.safeParse(base);
  if (!parsed.success) throw new UsageError(`The base "${base}" is not a URL path such as /team/ai/.`);
  return parsed.data;
}
