import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import en from 'zod/v4/locales/en.js';
import { messageOf, UsageError, UserError } from '../model/errors.ts';
import { baseSchema, type Options, optionsSchema, type UserOptions } from './schema.ts';

export const optionsFileName = 'threadpress.config.mjs';

/** From the command line, so paths are relative to the working folder. */
export interface Overrides {
  site?: string | undefined;
  source?: string[] | undefined;
  out?: string | undefined;
  cache?: string | undefined;
  base?: string | undefined;
}

/** `inline` is what the integration was given in Astro's configuration. It wins over the options file. */
export async function loadOptions(overrides: Overrides = {}, inline: UserOptions = {}): Promise<Options> {
  const root = findSite(overrides.site);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`${root}: no such folder.`);

  const file = join(root, optionsFileName);
  const fromFile = await importOptions(file);
  let given = parseOptions(fromFile, file);

  const defined = Object.entries(inline).filter(([, value]) => value !== undefined);
  if (defined.length > 0)
    given = parseOptions({ ...(fromFile as object), ...Object.fromEntries(defined) }, 'threadpress()');

  const inRoot = (path: string) => resolve(root, path);
  const allInRoot = (paths: Partial<Record<string, string>>) =>
    Object.fromEntries(Object.entries(paths).map(([key, path = '']) => [key, inRoot(path)]));
  const site = given.siteUrl === undefined ? undefined : new URL(given.siteUrl);
  const sources = given.sources.map((source) => ({ ...source, path: inRoot(source.path) }));
  const named = overrides.source?.map((path) => resolve(path)) ?? [];

  return {
    ...given,
    root,
    siteUrl: site?.origin,
    base: parseBase(overrides.base ?? given.base ?? site?.pathname ?? '/') + given.prefix.slice(1),
    logo: given.logo && inRoot(given.logo),
    customCss: given.customCss.map(inRoot),
    templates: allInRoot(given.templates),
    components: allInRoot(given.components),
    sources:
      named.length > 0 ? named.map((path) => sources.find((source) => source.path === path) ?? { path }) : sources,
    out: overrides.out ? resolve(overrides.out) : inRoot(given.out),
    cache: overrides.cache ? resolve(overrides.cache) : inRoot(given.cache),
  };
}

function parseOptions(options: unknown, place: string) {
  const parsed = optionsSchema.safeParse(options, { error: en().localeError });
  if (parsed.success) return parsed.data;

  const faults = parsed.error.issues.map(
    ({ path, message }) => `${place}: ${[...path, ''].join('.').replace(/\.$/, ': ')}${message}`,
  );
  throw new UserError([...faults, 'The options are listed in docs/options.md.'].join('\n'));
}

export function findSite(given?: string): string {
  return resolve(given ?? siteAbove(resolve()) ?? '.');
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
  const module: { default?: unknown } = await import(
    /* @vite-ignore */ `${pathToFileURL(file).href}?${stats.mtimeMs}`
  ).catch((error) => {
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
