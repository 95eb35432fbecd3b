declare module 'virtual:threadpress/options' {
  const options: import('./integration/vite-plugins.ts').PageOptions;
  export default options;
}

declare module 'virtual:threadpress/paths' {
  const paths: Record<'manifest' | 'views' | 'renderer', string>;
  export default paths;
}

declare module 'virtual:threadpress/sessions-version' {
  const digest: string;
  export default digest;
}

declare module 'virtual:threadpress/logo' {
  const url: string | undefined;
  export default url;
}

declare module 'virtual:threadpress/custom-css' {}

declare module 'virtual:threadpress/components' {
  export const { SessionHeader, Prompt, Reply, Thinking, ToolCall }: typeof import('../render/components/index.ts');
}

declare module 'virtual:threadpress/templates' {
  const byProviderKey: Partial<Record<string, import('astro/runtime/server/index.js').AstroComponentFactory>>;
  export default byProviderKey;
}

declare module 'virtual:threadpress/write-ups' {
  type WriteUp = import('./write-ups/read.ts').WriteUp;
  const writeUps: (Omit<WriteUp, 'text'> & { load(): Promise<import('astro').MDXInstance<object>> })[];
  export default writeUps;
}

declare namespace App {
  interface Locals {
    /** The file of the write-up that is being rendered, for messages. */
    writeUpFile?: string;
  }
}

// For `tsc`, which cannot read components. `astro check` and editors find each one's own types first.
declare module '*.astro' {
  const component: import('astro/runtime/server/index.js').AstroComponentFactory;
  export default component;
}
