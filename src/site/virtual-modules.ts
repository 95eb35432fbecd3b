import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ViteUserConfig } from 'astro';
import type { Options } from '../options/schema.ts';

const prefix = 'virtual:threadpress/';
const quoted = JSON.stringify;

/** Hands the options to the pages. The modules' types are in virtual.d.ts. */
export function virtualModules(options: Options): NonNullable<ViteUserConfig['plugins']>[number] {
  const { title, base, siteUrl, repositories, logo, customCss, templates, root } = options;

  const modules: Record<string, string> = {
    options: `export default ${quoted({ title, base, siteUrl, repositories })};`,
    logo: logo ? `export { default } from ${quoted(`${logo}?url`)};` : 'export default undefined;',
    'custom-css': customCss.map((path) => `import ${quoted(path)};`).join('\n'),
    'pages-folder': `export default ${quoted(pathToFileURL(join(root, 'content', 'pages')).href)};`,
    templates: [
      ...Object.values(templates).map((path, index) => `import template${index} from ${quoted(path)};`),
      `export default { ${Object.keys(templates).map((key, index) => `${quoted(key)}: template${index}`)} };`,
    ].join('\n'),
  };

  return {
    name: 'threadpress:options',
    resolveId: { filter: { id: /^virtual:threadpress\// }, handler: (id) => `\0${id}` },
    load: { filter: { id: /^\0virtual:threadpress\// }, handler: (id) => modules[id.slice(prefix.length + 1)] },
  };
}
