import { rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { dev } from 'astro';
import { cachePath, prepareCache } from '../../cache/folder.ts';
import { processName } from '../../cache/lock.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { packageRoot } from '../../options/installation.ts';
import { loadOptions, type Overrides } from '../../options/load.ts';
import type { Reporter } from '../integration/dev.ts';
import type { VitePlugin } from '../integration/vite-plugins.ts';
import { createAstroProject } from './astro-project.ts';
import { type Address, siteAddress } from './serve.ts';

/** Starts `astro dev` on a project in the cache, and gives the site's URL. */
export async function startDev(flags: Overrides & Address, reporter: Reporter): Promise<string> {
  const options = await loadOptions(flags);
  const root = join(cachePath(options.cache, 'dev'), processName());

  prepareCache(options.cache);
  process.on('exit', () => rmSync(root, { recursive: true, force: true }));
  const project = createAstroProject(root, options, { loadOptions: () => loadOptions(flags), reporter });

  const { address } = await dev({
    ...project,
    logLevel: 'error',
    server: { host: flags.host, port: flags.port },
    vite: {
      ...project.vite,
      plugins: [...project.vite.plugins, serveImportedFiles()],
      server: { strictPort: true, fs: { allow: [root, join(packageRoot, 'src')] } },
    },
  }).catch((error: unknown) => {
    throw new UserError(messageOf(error), { cause: error });
  });

  return siteAddress({ host: flags.host, port: address.port }, options.base);
}

/** Lets Vite serve the team's styles, scripts and images that pages import, and nothing else of the site's folder. */
function serveImportedFiles(): VitePlugin {
  let allowed: string[];

  return {
    name: 'threadpress:serve-imported-files',
    configResolved: ({ server }) => void (allowed = server.fs.allow),
    transform: {
      filter: { id: { exclude: /\/node_modules\// } },
      handler(_, id) {
        const path = id.replace(/^\/@fs|\?.*/g, '');
        if (isAbsolute(path) && !allowed.includes(path)) allowed.push(path);
      },
    },
  };
}
