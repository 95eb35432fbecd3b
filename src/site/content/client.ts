import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isCompiled, packageRoot } from '../../options/installation.ts';

/** For each entry point in scripts/bundle-client.js, its file and then the chunks that it imports, below the base. */
export type ClientScripts = Record<string, string[]>;

export interface ClientBundle {
  files: { path: string; content: string }[];
  scripts: ClientScripts;
  /** The path of the style sheet for embeds in a host's pages. */
  embedStyles: string;
}

/** The browser's code. It is bundled with the package, so that a site's build need not do it. */
export async function clientBundle(): Promise<ClientBundle> {
  if (isCompiled) return JSON.parse(readFileSync(join(packageRoot, 'lib', 'client.json'), 'utf8'));

  const bundler = pathToFileURL(join(packageRoot, 'scripts', 'bundle-client.js')).href;
  return (await import(/* @vite-ignore */ bundler)).bundleClient();
}
