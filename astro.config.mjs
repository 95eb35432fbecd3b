// For editors and `astro check`. `threadpress build` adds the same integration by itself.
import { loadOptions } from './src/options/load.ts';
import { threadpress } from './src/site/integration.ts';

export default { outDir: '.astro/out', integrations: [threadpress(await loadOptions())] };
