import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { AstroIntegration } from 'astro';
import { packageRoot } from '../options/installation.ts';
import type { Options } from '../options/schema.ts';
import { routes } from './routes.ts';
import { styleLayer } from './style-layer.ts';
import { virtualModules } from './virtual-modules.ts';
import { writeUpSupport } from './write-ups/integration.ts';

const siteFolder = join(packageRoot, 'src', 'site');

/** The small modules that every page starts with, as one request. */
const common = { name: 'common', test: /preload-helper|[\\/](errors|menus|times|copy|listings)\.ts$/ };

/**
 * Compiles the site into a bundle that renders any page on request. The build keeps that bundle and asks it only
 * for the pages that changed, on every core, so Astro and Vite run again only when templates or options do.
 */
export function threadpress(options: Options): AstroIntegration {
  return {
    name: 'threadpress',
    hooks: {
      'astro:config:setup'({ injectRoute, addMiddleware, updateConfig }) {
        for (const [pattern, file] of Object.entries(routes)) {
          injectRoute({ pattern, entrypoint: join(siteFolder, 'routes', file) });
        }
        addMiddleware({ order: 'pre', entrypoint: join(siteFolder, 'middleware.ts') });

        updateConfig({
          output: 'server',
          adapter: { name: 'threadpress', hooks: {} },
          base: options.base,
          srcDir: pathToFileURL(`${siteFolder}/`),
          integrations: [writeUpSupport(options.base)],
          image: { service: { entrypoint: 'astro/assets/services/noop' } },
          // The content security policy allows no inline style or image, and only the theme's script.
          build: { assets: 'assets', inlineStylesheets: 'never' },
          vite: {
            plugins: [virtualModules(options), styleLayer(join(packageRoot, 'src'))],
            build: { assetsInlineLimit: 0 },
            environments: {
              client: { build: { rolldownOptions: { output: { codeSplitting: { groups: [common] } } } } },
            },
            worker: { format: 'es' },
            // The bundle runs from the cache, and the team's files may lie far from any node_modules.
            resolve: { dedupe: ['astro'] },
            ssr: { noExternal: true },
          },
        });
      },

      'astro:config:done'({ setAdapter }) {
        setAdapter({
          name: 'threadpress',
          entrypointResolution: 'auto',
          serverEntrypoint: join(siteFolder, 'server.ts'),
          supportedAstroFeatures: { serverOutput: 'stable' },
        });
      },
    },
  };
}
