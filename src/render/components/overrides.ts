import { join } from 'node:path';
import { packageRoot } from '../../options/installation.ts';
import { componentNames, type Options } from '../../options/schema.ts';

export const componentPath = (name: string) => join(packageRoot, 'src', 'render', 'components', `${name}.astro`);

/** The source of `virtual:threadpress/components`: for each name, the team's component or else ours. */
export function componentsModule(overrides: Options['components']): string {
  return componentNames
    .map((name) => `export { default as ${name} } from ${JSON.stringify(overrides[name] ?? componentPath(name))};`)
    .join('\n');
}
