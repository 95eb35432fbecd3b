// The Astro project that `threadpress build` and `threadpress dev` run. Astro writes into its root and resolves
// packages from there, and the site's folder may have no node_modules, so the root is a folder in the cache.
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { AstroInlineConfig } from 'astro';
import { packageRoot } from '../../options/installation.ts';
import type { Options } from '../../options/schema.ts';
import { createIntegration, type IntegrationSettings } from '../integration/integration.ts';
import type { VitePlugin } from '../integration/vite-plugins.ts';

export function createAstroProject(root: string, options: Options, settings: IntegrationSettings) {
  const astro = dirname(createRequire(import.meta.url).resolve('astro/package.json'));
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  symlinkSync(dirname(astro), join(root, 'node_modules'), 'junction');

  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  process.env.ASTRO_DISABLE_UPDATE_CHECK = 'true';

  return {
    configFile: false,
    root,
    cacheDir: join(root, 'cache'),
    publicDir: join(options.root, 'public'),
    integrations: [createIntegration(settings)],
    vite: {
      cacheDir: join(root, 'cache', 'vite'),
      css: { postcss: {} },
      plugins: [distantComponents(root)],
      // The team's files may lie far from any node_modules.
      resolve: {
        dedupe: ['astro', '@astrojs/runtime'],
        alias: { 'threadpress/components': join(packageRoot, 'src', 'site', 'components', 'index.ts') },
      },
    },
  } satisfies AstroInlineConfig;
}

/**
 * Astro takes the path of a component's style or script for a URL below its root when the two share no folder, as
 * when the site is in /home and the cache in /tmp. Vite's prefix for absolute paths says that it is none.
 */
function distantComponents(root: string): VitePlugin {
  const topFolder = `/${root.split('/')[1]}/`;

  return {
    name: 'threadpress:distant-components',
    resolveId: {
      order: 'pre',
      filter: { id: /^\/.*\.astro\?astro&/ },
      handler: (id) => (id.startsWith('/@fs/') ? id : id.startsWith(topFolder) ? null : `/@fs${id}`),
    },
  };
}
