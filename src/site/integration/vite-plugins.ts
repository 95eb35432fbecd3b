import { join } from 'node:path';
import type { ViteUserConfig } from 'astro';
import { realPath, slashed } from '../../cache/paths.ts';
import { digestOf } from '../../cache/store.ts';
import { buildStamp, entryPoint, packageRoot } from '../../options/installation.ts';
import { optionsFileName } from '../../options/load.ts';
import { type Options, siteBase } from '../../options/schema.ts';
import { componentsModule } from '../../render/components/overrides.ts';
import { manifestPath, pagesFolder } from '../content/pages.ts';
import type { Content } from '../content/prepare.ts';

export type VitePlugin = NonNullable<ViteUserConfig['plugins']>[number];

/** The options that pages see. Those that could name a secret, such as `redact`, are not among them. */
export type PageOptions = Pick<Options, 'title' | 'base' | 'siteUrl' | 'repositories' | 'prices' | 'encrypt'> & {
  /** False in a site that hosts us beside its own pages. */
  isStandalone: boolean;
  /** `base` without the prefix. */
  siteBase: string;
};

const prefix = 'virtual:threadpress/';
const quoted = JSON.stringify;

export const writeUpsModuleId = `\0${prefix}write-ups`;

/** Hands the options and the team's files to the pages. The modules' types are in virtual.d.ts. */
export function virtualModules(options: Options, isStandalone: boolean, content: () => Content): VitePlugin {
  const { title, base, siteUrl, repositories, prices, encrypt, logo, customCss, templates, root } = options;
  const paths = {
    manifest: manifestPath(options),
    views: join(pagesFolder(options), 'files'),
    renderer: entryPoint('site/content/worker'),
  };

  const modules: Record<string, string> = {
    options: `export default ${quoted({ title, base, siteUrl, repositories, prices, encrypt, isStandalone, siteBase: siteBase(options) } satisfies PageOptions)};`,
    paths: `export default ${quoted(paths)};`,
    logo: logo ? `export { default } from ${quoted(`${logo}?url&no-inline`)};` : 'export default undefined;',
    'custom-css': customCss.map((path) => `import ${quoted(path)};`).join('\n'),
    components: componentsModule(options.components),
    templates: [
      ...Object.values(templates).map((path, index) => `import template${index} from ${quoted(path)};`),
      `export default { ${Object.keys(templates).map((key, index) => `${quoted(key)}: template${index}`)} };`,
    ].join('\n'),
  };

  async function writeUpsModule(): Promise<string> {
    const entries = (await content().writeUps).map(
      ({ text, ...fields }) => `{ ...${quoted(fields)}, load: () => import(${quoted(join(root, fields.file))}) }`,
    );
    return `export default [${entries}];`;
  }

  // Our own pages have cache keys for this.
  async function versionModule(): Promise<string> {
    const summaries = isStandalone ? [] : (await content().archive).summaries();
    return `export default ${quoted(digestOf(buildStamp + JSON.stringify(summaries)))};`;
  }

  const lateModules: Partial<Record<string, () => Promise<string>>> = {
    'write-ups': writeUpsModule,
    'sessions-version': versionModule,
  };
  const moduleNamed = (name: string) => modules[name] ?? lateModules[name]?.();

  return {
    name: 'threadpress:virtual-modules',
    resolveId: { filter: { id: /^virtual:threadpress\// }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: /^\0virtual:threadpress\// },
      handler: (id) => moduleNamed(id.slice(prefix.length + 1)),
    },
  };
}

/** Puts our styles in a cascade layer, so that a team's own rules win whatever their order or weight. */
export function styleLayer(): VitePlugin {
  const folders = ['render', 'site'].map((layer) => `${slashed(join(packageRoot, 'src', layer))}/`);
  const isOurs = (id: string) => folders.some((folder) => id.startsWith(folder));

  return {
    name: 'threadpress:style-layer',
    transform: {
      filter: { id: /\.css$/ },
      handler: (code, id) => (isOurs(id) ? { code: `@layer threadpress {\n${code}\n}`, map: null } : null),
    },
  };
}

/** Astro renders as soon as Vite is done, so Vite's last step waits for the views that were made meanwhile. */
export function waitForPages(content: () => Content): VitePlugin {
  return {
    name: 'threadpress:wait-for-pages',
    applyToEnvironment: ({ name }) => name === 'client',
    async writeBundle() {
      await content().pages;
    },
  };
}

/**
 * Vite's dev server hands out any file in the project to whoever asks, and the sources are not redacted. The first
 * patterns are Vite's own, which a setting would otherwise replace.
 */
export function deniedFiles({ root, sources }: Options): string[] {
  const literal = (path: string) => slashed(path).replace(/[()[\]{}*?!+@|]/g, '\\$&');
  const folders = sources.flatMap(({ path }) => [path, realPath(path)]).map(literal);
  const transcripts = ['*.{md,markdown,txt,log,json,jsonl,ndjson,zst,bak,db,[0-9]*}', '+([^.])'];

  return [
    ...['.env', '.env.*', '*.{crt,pem,key,p12,pfx,cer,der}', '.npmrc', '.yarnrc.yml', '**/.git/**'],
    literal(join(root, optionsFileName)),
    ...folders.flatMap((folder) => [folder, ...transcripts.map((name) => `${folder}/**/${name}`)]),
  ];
}
