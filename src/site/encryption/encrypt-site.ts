import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { build } from 'esbuild';
import { lookup } from 'mrmime';
import pMap from 'p-map';
import { writeAtomically } from '../../cache/files.ts';
import { cachePath } from '../../cache/folder.ts';
import { filesBelow } from '../../cache/paths.ts';
import { digestOf } from '../../cache/store.ts';
import { UserError } from '../../model/errors.ts';
import { buildStamp, packageRoot } from '../../options/installation.ts';
import { type Options, siteBase } from '../../options/schema.ts';
import { html } from '../markup.ts';
import { embedPage, encryptedPathOf, encryptFile, lockPaths } from './cipher.ts';
import { deriveSiteSecret } from './password.ts';

/** Hosts read these themselves. */
const hostFiles = /^(CNAME|\.nojekyll|robots\.txt|_headers|_redirects|\.well-known\/.+)$/;
const alreadyCompressed = /\.(png|jpe?g|gif|webp|avif|woff2?|mp4|webm|zip|gz|bin|pagefind|pf_\w+)$/;

const compress = promisify(gzip);

/** Replaces each file of a finished site with its encrypted form, and adds what unlocks them. */
export async function encryptSite(folder: string, options: Options): Promise<void> {
  const { keys, parameters } = await deriveSiteSecret(options);
  const paths = filesBelow(folder).filter((path) => !hostFiles.test(path));
  const clash = paths.find((path) => path.startsWith('lock/') || path === lockPaths.worker);
  if (clash) throw new UserError(`public/${clash}: an encrypted site needs this path. Rename the file.`);

  const form = unlockPage(siteBase(options));
  const cache = cachePath(options.cache, 'encrypted');
  const unused = new Set(existsSync(cache) ? readdirSync(cache) : []);
  mkdirSync(join(folder, 'lock/files'), { recursive: true });

  async function encrypt(path: string, plain: Buffer<ArrayBuffer>): Promise<Uint8Array | string> {
    const isCompressed = !alreadyCompressed.test(path);
    const body = isCompressed ? await compress(plain, { level: 3 }) : plain;
    const file = await encryptFile(keys, path, { type: mediaTypeOf(path), isCompressed, body });
    return isPage(path) ? form + embedPage(path, Buffer.from(file.buffer).toString('base64')) : file;
  }

  async function replace(path: string): Promise<void> {
    const plain = readFileSync(join(folder, path));
    const name = digestOf([buildStamp, parameters.check, form, path, digestOf(plain)].join('\0'));
    if (!unused.delete(name)) writeAtomically(join(cache, name), await encrypt(path, plain));

    rmSync(join(folder, path));
    copyFileSync(join(cache, name), join(folder, isPage(path) ? path : await encryptedPathOf(keys, path)));
  }

  const [lockFiles] = await Promise.all([bundleLockFiles(), pMap(paths, replace, { concurrency: 8 })]);
  for (const name of unused) rmSync(join(cache, name), { force: true });
  removeEmptyFolders(folder);

  const added = { ...lockFiles, [lockPaths.page]: form, [lockPaths.parameters]: JSON.stringify(parameters) };
  for (const [path, content] of Object.entries(added)) writeFileSync(join(folder, path), content);
}

/** Each stands alone, as the site's other scripts and styles are encrypted. */
async function bundleLockFiles(): Promise<Record<string, string>> {
  const sources = {
    [lockPaths.script]: 'client/lock/unlock.ts',
    [lockPaths.worker]: 'client/lock/service-worker.ts',
    [lockPaths.styles]: 'styles/unlock.css',
  };

  const bundles = Object.entries(sources).map(async ([path, source]) => {
    const entryPoints = [join(packageRoot, 'src/site', source)];
    const { outputFiles } = await build({
      entryPoints,
      bundle: true,
      minify: true,
      target: 'es2023',
      tsconfigRaw: {},
      write: false,
    });
    return [path, outputFiles[0]?.text ?? ''];
  });
  return Object.fromEntries(await Promise.all(bundles));
}

const isPage = (path: string) => path.endsWith('.html');

function mediaTypeOf(path: string): string {
  const type = lookup(path) ?? 'application/octet-stream';
  return type.startsWith('text/') ? `${type}; charset=utf-8` : type;
}

/** Their names are as telling as those of the files that were in them. */
function removeEmptyFolders(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmptyFolders(join(folder, entry.name));
  }
  if (readdirSync(folder).length === 0) rmSync(folder, { recursive: true });
}

/** It is the same for every page, and does not name the site. The field has no name, so no form can send it. */
function unlockPage(base: string): string {
  const policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'";

  // prettier-ignore
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<meta name="referrer" content="no-referrer">
<title>Locked</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${base}${lockPaths.styles}">
<script defer src="${base}${lockPaths.script}" data-base="${base}"></script>
<main>
<form hidden>
<h1>This site is locked</h1>
<label for="password">Password</label>
<div><input id="password" type="password" autocomplete="current-password" required aria-describedby="message"><button>Unlock</button></div>
<p id="message" role="alert"></p>
</form>
<noscript>This site is encrypted, and needs JavaScript to unlock.</noscript>
</main>
</html>
`.markup;
}
