declare module 'virtual:threadpress/options' {
  const options: Pick<import('../options/schema.ts').Options, 'title' | 'base' | 'siteUrl' | 'repositories'>;
  export default options;
}

declare module 'virtual:threadpress/logo' {
  const url: string | undefined;
  export default url;
}

declare module 'virtual:threadpress/custom-css' {}

declare module 'virtual:threadpress/pages-folder' {
  const url: string;
  export default url;
}

declare module 'virtual:threadpress/templates' {
  const byProviderKey: Partial<Record<string, import('astro/runtime/server/index.js').AstroComponentFactory>>;
  export default byProviderKey;
}

declare namespace App {
  interface Locals {
    /** What the build worked out for this page. Each route names its type. */
    props: unknown;
    /** The made-up samples stand in for transcripts of the site's own. */
    showsSamples: boolean;
    failure?: unknown;
  }
}
