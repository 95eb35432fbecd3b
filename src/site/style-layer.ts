import type { ViteUserConfig } from 'astro';

/** Puts the styles below `folder` in a cascade layer, so that a team's own rules win whatever their order or weight. */
export function styleLayer(folder: string): NonNullable<ViteUserConfig['plugins']>[number] {
  const prefix = `${folder.replaceAll('\\', '/')}/`;

  return {
    name: 'threadpress:style-layer',
    transform: {
      filter: { id: /\.css$/ },
      handler: (code, id) => (id.startsWith(prefix) ? { code: `@layer threadpress {\n${code}\n}`, map: null } : null),
    },
  };
}
