// Keeps the content current while Astro's dev server runs. Vite watches the files and reloads the pages.
import { randomUUID } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HookParameters } from 'astro';
import { lookup } from 'mrmime';
import type { Archive } from '../../archive/archive.ts';
import { openArchive } from '../../archive/open.ts';
import { findInputs } from '../../archive/sources/inputs.ts';
import { withCache } from '../../cache/folder.ts';
import { isInside } from '../../cache/paths.ts';
import { messageOf } from '../../model/errors.ts';
import { escapeXml } from '../../model/text.ts';
import type { Options } from '../../options/schema.ts';
import { manifestPath } from '../content/pages.ts';
import { type Content, prepareContent } from '../content/prepare.ts';
import type { LoaderHooks } from '../loader.ts';
import { readWriteUps, writeUpFiles, writeUpsFolder } from '../write-ups/read.ts';
import { writeUpsModuleId } from './vite-plugins.ts';

type DevServer = HookParameters<'astro:server:setup'>['server'];

export interface Reporter {
  info(message: string): void;
  error(message: string): void;
  /** Called with each reading of the sources. */
  onRead(archive: Archive): void;
}

export interface DevContent {
  content(): Content;
  /** Holds no session while the sources cannot be read. */
  collection: LoaderHooks['threadpress:sessions'];
  attach(server: DevServer, refreshCollection: () => Promise<unknown>): void;
  stop(): Promise<void>;
}

/** In milliseconds. Unless a search asks sooner, indexing leaves this long for open pages to reload. */
const indexDelay = 1000;

export function createDevContent(
  options: Options,
  { withWriteUps, reporter }: { withWriteUps: boolean; reporter: Reporter },
): DevContent {
  let state: string | undefined;
  let manifestStamp = '';
  let revision = '';
  let loadedRevision: string | undefined;
  let failures: { site?: string; writeUps?: string } = {};
  let content: Content;
  let onRefreshed: (() => Promise<void>) | undefined;
  let indexing = Promise.withResolvers<boolean>();
  let isStopped = false;
  let unlocked: Promise<unknown> = Promise.resolve();

  /** Differs whenever a refresh would give another result, or another error. */
  function currentState(): string {
    try {
      const writeUps = withWriteUps ? writeUpFiles(options.root) : [];
      const stamps = writeUps.map((name) => name + stampOf(join(options.root, writeUpsFolder, name)));
      return [findInputs(options).state, ...stamps].join();
    } catch (error) {
      return messageOf(error);
    }
  }

  /** A mistake in a write-up takes down only the write-ups. */
  const readOwnWriteUps: typeof readWriteUps = (...given) =>
    readWriteUps(...given).catch((error: unknown) => {
      failures.writeUps = messageOf(error);
      reporter.error(failures.writeUps);
      return [];
    });

  async function refresh(): Promise<void> {
    // Another command may have cleared the cache, or filled it for other options.
    const current = currentState();
    if (isStopped || (current === state && manifestStamp === stampOf(manifestPath(options)))) return;

    const start = performance.now();
    const isFirst = state === undefined;
    const locked = Promise.withResolvers<undefined>();
    const reading = locked.promise.then(() => openArchive(options));

    indexing.resolve(false);
    indexing = Promise.withResolvers();
    state = current;
    failures = {};
    revision = randomUUID();
    content = prepareContent(options, reading, {
      readWriteUps: withWriteUps ? readOwnWriteUps : undefined,
      shouldIndex: indexing.promise,
    });

    // The lock is held until the index is done, which is after the pages are shown.
    const { settled, pages, index } = content;
    unlocked = unlocked.then(() =>
      withCache(options.cache, () => (locked.resolve(undefined), settled)).catch(locked.reject),
    );

    try {
      reporter.onRead(await reading);
      const { rendered } = await pages;
      index.catch((error: unknown) => reporter.error(messageOf(error)));
      if (!isFirst) reporter.info(`Refreshed (${rendered} rendered) in ${Math.round(performance.now() - start)} ms`);
    } catch (error) {
      failures.site = messageOf(error);
      reporter.error(failures.site);
    }

    setTimeout(indexing.resolve, indexDelay, true);
    manifestStamp = stampOf(manifestPath(options));
    if (!isFirst) await onRefreshed?.().catch((error: unknown) => reporter.error(messageOf(error)));
  }

  /** Resolves once the pages can be served. */
  let refreshing = refresh();

  /** Many changes in a row wait for one refresh. */
  let queued: Promise<void> | undefined;
  function update(): Promise<void> {
    return (queued ??= refreshing.then(() => {
      queued = undefined;
      return (refreshing = refresh());
    }));
  }

  async function answer(
    request: IncomingMessage & { originalUrl?: string },
    response: ServerResponse,
  ): Promise<boolean> {
    const { pathname } = new URL(`http://localhost${request.originalUrl}`);
    if (!pathname.startsWith(options.base)) return false;

    const path = pathname.slice(options.base.length);
    const isPage = request.headers.accept?.includes('text/html') || path === '' || path.endsWith('/');
    const isOurs = /^(assets|grammars|pagefind|search|s|data)\/|^(sessions\.json|feed\.xml)$/.test(path);
    if (!isPage && !isOurs) return false;

    // A watcher can miss a change, such as a commit or a cleared cache, so each page looks for itself.
    await (isPage ? update() : refreshing);
    const failure = failures.site ?? (path.startsWith('pages/') ? failures.writeUps : undefined);
    if (failure !== undefined) {
      const page = `<script type="module" src="/@vite/client"></script><pre>${escapeXml(failure)}</pre>`;
      response.writeHead(500, { 'content-type': 'text/html; charset=utf-8' }).end(page);
      return true;
    }
    if (isPage && path.endsWith('/')) return false;

    const isIndex = /^(pagefind|search)\/./.test(path);
    if (isIndex) indexing.resolve(true);
    const file = (isIndex ? await content.index : (await content.pages).files).get(path);
    if (file)
      response.writeHead(200, { 'content-type': lookup(path) ?? 'application/octet-stream' }).end(readFileSync(file));
    return file !== undefined;
  }

  return {
    content: () => content,

    async collection() {
      loadedRevision = revision;
      const { pages, archive } = content;
      const summaries = await pages.then(
        async () => (await archive).summaries(),
        () => [],
      );
      return { summaries, revision: loadedRevision };
    },

    attach(server, refreshCollection) {
      onRefreshed = async () => {
        for (const { moduleGraph } of Object.values(server.environments)) {
          const module = moduleGraph.getModuleById(writeUpsModuleId);
          if (module) moduleGraph.invalidateModule(module);
        }

        // Astro drops this request while it reloads the content configuration, as it does for any changed .md or .json.
        const deadline = Date.now() + 10_000;
        while (loadedRevision !== undefined && loadedRevision !== revision && Date.now() < deadline) {
          await refreshCollection();
          if (loadedRevision !== revision) await sleep(10);
        }
      };

      const watched = [join(options.root, 'content'), ...options.sources.map(({ path }) => path)];
      server.watcher.add(watched).on('all', (_, path) => {
        if (watched.some((folder) => isInside(path, folder)) && !isInside(path, options.cache)) void update();
      });

      server.middlewares.use((request, response, next) => {
        answer(request, response).then((isAnswered) => isAnswered || next(), next);
      });
    },

    async stop() {
      isStopped = true;
      await refreshing;
      indexing.resolve(false);
      await unlocked;
    },
  };
}

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${stats?.size}:${stats?.ctimeMs}`;
}
