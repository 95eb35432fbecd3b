import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { isInside, portablePath } from '../../cache/paths.ts';
import { digestOf, keepOnlyUnits, readUnits, type CachedFile, cacheFile, type Unit } from '../../cache/store.ts';
import { UserError } from '../../model/errors.ts';
import { buildStamp, entryPoint, packageRoot } from '../../options/installation.ts';
import type { Options } from '../../options/schema.ts';
import type { CompileResult } from './compile-site.ts';
import { filesBelow, placeFiles } from './folders.ts';

/** The site as Astro compiled it. */
export interface Templates {
  /** Changes with anything that could change how a page looks. */
  key: string;
  /** Scripts and styles, and the store that holds them. */
  assets: { folder: string; files: CachedFile[] };
  /** Lays the server bundle out where it can be imported, and gives its entry. */
  unpack(): string;
}

interface Compiled {
  key: string;
  /** The team's own files that went into it. */
  imports: string[];
}

const storeOf = (options: Options) => join(options.cache, 'templates');

export async function prepareTemplates(options: Options, signal: AbortSignal): Promise<Templates> {
  const folder = storeOf(options);
  let unit = readUnits<Compiled>(folder).get('site');

  if (!unit || unit.meta.key !== templatesKey(options, unit.meta.imports)) {
    unit = await compile(options, signal);
    keepOnlyUnits(folder, new Map([['site', unit]]));
  }

  const { files, meta } = unit;
  const below = (prefix: string) =>
    files
      .filter(({ path }) => path.startsWith(prefix))
      .map((file) => ({ ...file, path: file.path.slice(prefix.length) }));

  return {
    key: meta.key,
    assets: { folder, files: below('client/') },
    unpack() {
      // Named by its key, since a process imports one path only once.
      const target = join(folder, 'unpacked', meta.key);
      rmSync(dirname(target), { recursive: true, force: true });
      placeFiles(target, [{ folder, files: below('server/') }]);
      return join(target, 'entry.mjs');
    },
  };
}

/** The key that the cached templates would have now. It differs from theirs when they are out of date. */
export function currentTemplatesKey(options: Options): string {
  return templatesKey(options, readUnits<Compiled>(storeOf(options)).get('site')?.meta.imports ?? []);
}

function templatesKey(options: Options, imports: string[]): string {
  const { root, title, base, siteUrl, repositories, logo, customCss, templates } = options;
  const named = [logo ?? [], customCss, Object.values(templates)].flat();

  const missing = named.find((path) => !existsSync(path));
  if (missing) throw new UserError(`${missing}: no such file, but the options name it.`);

  // Style sheets that are reached by @import are not among Vite's modules.
  const siblings = customCss.flatMap((path) =>
    readdirSync(dirname(path)).flatMap((name) => (name.endsWith('.css') ? join(dirname(path), name) : [])),
  );
  const pages = join(root, 'content', 'pages');
  const paths = [
    ...named,
    ...siblings,
    ...filesBelow(pages).map((path) => join(pages, path)),
    ...imports.map((path) => resolve(root, path)),
  ];
  const contents = paths.map((path) => [portablePath(root, path), existsSync(path) && digestOf(readFileSync(path))]);

  return digestOf(
    JSON.stringify([buildStamp, title, base, siteUrl, repositories, Boolean(logo), Object.keys(templates), contents]),
  );
}

async function compile(options: Options, signal: AbortSignal): Promise<Unit<Compiled>> {
  templatesKey(options, []);

  // Astro writes into its root and resolves packages from there, so it gets a root of its own.
  const root = join(storeOf(options), 'astro');
  const astro = dirname(createRequire(import.meta.url).resolve('astro/package.json'));
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  symlinkSync(dirname(astro), join(root, 'node_modules'), 'junction');

  const child = fork(entryPoint('site/build/compile-site'), {
    cwd: root,
    execArgv: ['--max-semi-space-size=8'],
    env: { ...process.env, ASTRO_TELEMETRY_DISABLED: '1', NODE_ENV: 'production' },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const ended = once(child, 'exit');

  try {
    child.send(options);
    const stopped = ended.then(() => [{ failure: 'Astro stopped before it was done.' }]);
    const [result] = (await Promise.race([once(child, 'message', { signal }), stopped])) as [CompileResult];
    if ('failure' in result) throw new UserError(`The site's pages and templates do not compile: ${result.failure}`);

    const isOurs = (path: string) =>
      [join(packageRoot, 'src'), root].some((folder) => isInside(path, folder)) ||
      path.includes(`${sep}node_modules${sep}`);
    const own = result.modules
      .filter(isAbsolute)
      .map((path) => resolve(path))
      .filter((path) => !isOurs(path));
    const imports = own.map((path) => portablePath(options.root, path)).sort();

    const built = join(root, 'dist');
    const files = filesBelow(built).map((path) => cacheFile(storeOf(options), path, readFileSync(join(built, path))));
    return { files, meta: { key: templatesKey(options, imports), imports } };
  } finally {
    child.kill();
    await ended;
    rmSync(root, { recursive: true, force: true });
  }
}
