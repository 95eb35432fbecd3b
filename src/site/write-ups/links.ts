// The links and images of write-ups. They are read from the rendered HTML, where Markdown, tags and the team's own
// components all have one form.
import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { unescape } from 'node:querystring';
import { UserError } from '../../model/errors.ts';
import type { WriteUp } from './read.ts';

interface LinkTargets {
  /** The URL paths of the output folder, and of the sessions' list within it. */
  siteBase: string;
  base: string;
  writeUps: Pick<WriteUp, 'file' | 'path'>[];
}

const addressAttribute = /(<(?:a|img|source|video|audio)\s(?:[^>"]|"[^"]*")*?(?<=\s)(?:href|src)=")([^"?#]+)/g;
const isLocal = (address: string) => !/^([a-z][a-z\d+.-]*:|\/\/)/i.test(address);

/** Puts addresses from the root below the site's base, and turns a link to a write-up's file into one to its page. */
export function fitLinks(html: string, file: string, { siteBase, base, writeUps }: LinkTargets): string {
  function fit(address: string): string {
    // `/@fs/` is where Vite's dev server has an imported image.
    if (!isLocal(address) || address.startsWith(siteBase) || address.startsWith('/@fs/')) return address;
    if (address.startsWith('/')) return siteBase + address.slice(1);

    const named = posix.join(posix.dirname(file), unescape(address)).normalize();
    const target = writeUps.find(({ file }) => [named, `${named}.mdx`].includes(file.normalize()));
    return target ? base + encodeURI(target.path) : address;
  }

  return html.replace(addressAttribute, (_, start: string, address: string) => start + fit(address));
}

/** Fails on a link or an image that would give "Not found". */
export function checkLinks(out: string, { siteBase, base, writeUps }: LinkTargets): void {
  const fileAt = (pathname: string) => join(out, unescape(pathname.slice(siteBase.length)));

  const faults = writeUps.flatMap(({ file, path }) => {
    const page = new URL(base + path, 'http://localhost');
    const html = readFileSync(join(fileAt(page.pathname), 'index.html'), 'utf8');
    const addresses = new Set(Array.from(html.matchAll(addressAttribute), ([, , address = '']) => address));

    return [...addresses].filter(isLocal).flatMap((address) => {
      const { pathname } = new URL(address, page);
      // A short id is completed in the browser, and a link to a retracted session must not keep it online. An
      // encrypted site gets its lock page after this check.
      const isFound =
        pathname.startsWith(`${base}s/`) ||
        pathname === `${siteBase}lock/` ||
        (pathname.startsWith(siteBase) && existsSync(fileAt(pathname)));
      return isFound ? [] : `${file}: ${unescape(address)} leads to nothing on this site.`;
    });
  });

  if (faults.length > 0)
    throw new UserError([...faults, 'Correct the path, or write a whole URL for a page elsewhere.'].join('\n'));
}
