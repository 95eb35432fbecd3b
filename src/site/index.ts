import type { AstroIntegration } from 'astro';
import { fileURLToPath } from 'node:url';
import { loadOptions } from '../options/load.ts';
import type { UserOptions } from '../options/schema.ts';
import { createIntegration } from './integration/integration.ts';

export type { UserOptions };

/** Publishes sessions in an Astro site. `options` win over those in `threadpress.config.mjs`. */
export default function threadpress(options: UserOptions = {}): AstroIntegration {
  return createIntegration({
    // A host's base always holds. A site that is only Threadpress may have its base in the options.
    loadOptions: ({ root, base, site }, isStandalone) =>
      loadOptions(
        { site: fileURLToPath(root), base: isStandalone && base === '/' ? undefined : base },
        { siteUrl: site, ...options },
      ),
  });
}
