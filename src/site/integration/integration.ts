import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { AstroConfig, AstroIntegration, AstroIntegrationLogger, HookParameters } from 'astro';
import { openArchive } from '../../archive/open.ts';
import { cachePath, withCache } from '../../cache/folder.ts';
import { filesBelow, isInside } from '../../cache/paths.ts';
import { UserError } from '../../model/errors.ts';
import { printable } from '../../model/text.ts';
import { packageRoot } from '../../options/installation.ts';
import { optionsFileName } from '../../options/load.ts';
import { namedFiles, type Options, siteBase } from '../../options/schema.ts';
import { finishOutput } from '../commands/output.ts';
import { type Content, copyPlainFiles, prepareContent, publicClash } from '../content/prepare.ts';
import type { LoaderHooks } from '../loader.ts';
import { checkLinks } from '../write-ups/links.ts';
import { readWriteUps, writeUpFiles } from '../write-ups/read.ts';
import { createDevContent, type DevContent, type Reporter } from './dev.ts';
import { openPageCache } from './page-cache.ts';
import { deniedFiles, styleLayer, virtualModules, waitForPages } from './vite-plugins.ts';

export interface IntegrationSettings {
  loadOptions(config: AstroConfig, isStandalone: boolean): Promise<Options>;
  /** From `threadpress build`, which holds the cache's lock and has begun to prepare it. */
  content?: Content;
  /** From `threadpress dev`, in the place of Astro's logger. */
  reporter?: Reporter;
}

type ConfigUpdate = Parameters<HookParameters<'astro:config:setup'>['updateConfig']>[0];

const siteFolder = join(packageRoot, 'src', 'site');

/** Each URL pattern below the prefix, and the file in routes/ that renders it. */
const routes = {
  '[...list]': 'list.astro',
  insights: 'insights.astro',
  compare: 'compare.astro',
  search: 'search.astro',
  's/[id]/[...page]': 'session.astro',
  's/[id]/parts/rest/[part]': 'overflow.astro',
  'sessions.json': 'sessions.json.ts',
  'feed.xml': 'feed.xml.ts',
  'data/[file].json': 'data.json.ts',
};

const writeUpRoutes = { 'pages/[...index]': 'write-ups.astro', 'pages/[first]/[...rest]': 'write-up.astro' };

export function createIntegration(settings: IntegrationSettings): AstroIntegration {
  let options: Options;
  let isStandalone: boolean;
  let publicDir: string;
  let build: { content: Content; unlock?: () => void; pageCache?: ReturnType<typeof openPageCache> } | undefined;
  let dev: DevContent | undefined;
  let deletePlainOutput: (() => void) | undefined;
  const content = () => (dev?.content() ?? build?.content) as Content;

  const loaderHooks: LoaderHooks = {
    async 'threadpress:sessions'() {
      if (dev) return dev.collection();
      return { summaries: (await (build?.content.archive ?? openArchive(options))).summaries(), revision: '' };
    },
  };

  async function startBuild(reporter: Reporter): Promise<NonNullable<typeof build>> {
    if (settings.content) return { content: settings.content };

    const { promise: unlocked, resolve: unlock } = Promise.withResolvers<undefined>();
    await new Promise<void>((resolve, reject) => withCache(options.cache, () => (resolve(), unlocked)).catch(reject));
    const reading = openArchive(options).then((archive) => (reporter.onRead(archive), archive));
    const content = prepareContent(options, reading, {
      readWriteUps: isStandalone ? readWriteUps : undefined,
    });
    return { content, unlock: () => unlock(undefined) };
  }

  /** Astro writes plain pages first, so a build that does not get as far as encrypting them must leave none. */
  async function prepareEncryption({ outDir }: AstroConfig): Promise<void> {
    if (!isStandalone)
      throw new UserError(
        "`encrypt` is for a site of its own: it cannot protect the sessions among another site's pages.",
      );
    (await import('../encryption/password-strength.ts')).assertStrongPassword(options);

    deletePlainOutput = () => rmSync(outDir, { recursive: true, force: true });
  }

  return {
    name: 'threadpress',
    hooks: {
      ...loaderHooks,

      async 'astro:config:setup'({ config, command, injectRoute, updateConfig, addWatchFile, logger }) {
        isStandalone = !hasOwnSite(config);
        options = await settings.loadOptions(config, isStandalone);
        publicDir = fileURLToPath(config.publicDir);

        if (config.build.format !== 'directory' || config.trailingSlash === 'never') {
          throw new UserError(
            `Permalinks end in a slash, so build.format must be 'directory' and trailingSlash not 'never'.`,
          );
        }

        const missing = namedFiles(options).find((path) => !existsSync(path));
        if (missing) throw new UserError(`${missing}: no such file, but the options name it.`);

        const reporter = settings.reporter ?? reporterOf(logger);
        if (command === 'build' && options.encrypt) await prepareEncryption(config);
        if (command === 'build') build = await startBuild(reporter);
        if (build && isStandalone) build.pageCache = openPageCache(options);
        if (command === 'dev') {
          await dev?.stop();
          dev = createDevContent(options, { withWriteUps: isStandalone, reporter });
        }

        const hasWriteUps = isStandalone && (command === 'dev' || writeUpFiles(options.root).length > 0);
        const inject = (pattern: string, file: string) =>
          injectRoute({ pattern, entrypoint: join(siteFolder, 'routes', file), prerender: true });

        for (const [pattern, file] of Object.entries({ ...routes, ...(hasWriteUps && writeUpRoutes) })) {
          inject(options.prefix + pattern, file);
        }
        if (isStandalone) inject('/404', 'not-found.astro');

        addWatchFile(join(options.root, optionsFileName));
        updateConfig({
          vite: {
            plugins: [virtualModules(options, isStandalone, content), styleLayer(), waitForPages(content)],
            server: {
              fs: { deny: deniedFiles(options) },
              watch: { ignored: [(path: string) => isInside(path, options.cache)] },
            },
          },
        });
        updateConfig(isStandalone ? standaloneConfig(options, command) : hostedConfig(config));
        if (hasWriteUps) updateConfig({ integrations: [(await import('../write-ups/mdx.ts')).writeUpSupport()] });
      },

      'astro:server:setup': ({ server, refreshContent }) =>
        dev?.attach(server, async () => refreshContent?.({ loaders: ['threadpress'] })),

      'astro:build:start': () => void (deletePlainOutput && process.once('exit', deletePlainOutput)),

      'astro:server:done': () => dev?.stop(),

      async 'astro:build:done'({ dir, assets }) {
        const out = fileURLToPath(dir);
        const made = new Set([...assets.values()].flat().map((url) => fileURLToPath(url)));
        const clash = isStandalone && filesBelow(publicDir).find((path) => made.has(join(out, path)));
        if (clash) throw publicClash(clash);

        await copyPlainFiles(content(), join(out, options.prefix));
        build?.pageCache?.close(out);
        checkLinks(out, { siteBase: siteBase(options), base: options.base, writeUps: await content().writeUps });
        if (isStandalone) await finishOutput(out, options);
        if (deletePlainOutput) process.off('exit', deletePlainOutput);
        build?.unlock?.();
      },
    },
  };
}

function reporterOf(logger: AstroIntegrationLogger): Reporter {
  return {
    info: (message) => logger.info(message),
    error: (message) => logger.error(printable(message)),
    onRead(archive) {
      for (const { path, line, message } of archive.problems()) {
        logger.warn(printable(`${path}${line ? `:${line}` : ''}: ${message}`));
      }
    },
  };
}

/** Whether the project has pages or collections, and so hosts the sessions beside them. */
function hasOwnSite({ srcDir }: AstroConfig): boolean {
  return existsSync(srcDir) && readdirSync(srcDir).some((name) => /^(pages|content\.config\.\w+)$/.test(name));
}

/** What a site that is only Threadpress would otherwise have to write in its own configuration. */
function standaloneConfig(options: Options, command: string): ConfigUpdate {
  return {
    base: siteBase(options),
    srcDir: pathToFileURL(`${siteFolder}/`),
    ...(command === 'build' && { cacheDir: pathToFileURL(`${cachePath(options.cache, 'astro')}/`) }),
    devToolbar: { enabled: false },
    experimental: { incrementalBuild: true },
    image: { service: { entrypoint: 'astro/assets/services/noop' } },
    // The content security policy allows no inline style, and no inline script but the theme's.
    // With a few pages at a time, one renders while another is written.
    build: { assets: 'assets', inlineStylesheets: 'never', concurrency: 4 },
    vite: { build: { assetsInlineLimit: 0 } },
  };
}

/** Keeps our small style sheets in files, as the content security policy needs, and leaves the host's as they were. */
function hostedConfig({ vite }: AstroConfig): ConfigUpdate {
  const limit = vite.build?.assetsInlineLimit;

  function assetsInlineLimit(path: string, content: Buffer): boolean | undefined {
    if (content.includes('@layer threadpress')) return false;
    return typeof limit === 'number' ? content.length < limit : limit?.(path, content);
  }

  return { vite: { build: { assetsInlineLimit } } };
}
