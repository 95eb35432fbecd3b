import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { codeOf, UserError } from '../../model/errors.ts';
import { readMarker } from './output.ts';

export interface Address {
  host: string;
  port: number;
}

const loopbackName = /^(localhost|.+\.localhost|127(\.\d+){3}|\[?::1\]?)(:\d+)?$/i;

/** Serves a built site under the base that it was built for, as a static host would. Gives its URL. */
export async function serveSite(out: string, { host, port }: Address): Promise<string> {
  if (!builtBase(out)) throw new UserError(`${out}: holds no built site. Run \`threadpress build\` first.`);
  const currentBase = () => builtBase(out) ?? '/';
  const serveFile = sirv(out, { dev: true, etag: true });

  function answer(request: IncomingMessage, response: ServerResponse): unknown {
    // Another site can point a name of its own at the loopback address, and would then be able to read ours.
    if (loopbackName.test(host) && !loopbackName.test(request.headers.host ?? '')) return response.writeHead(403).end();

    const base = currentBase();
    const { pathname, search } = URL.parse(`http://localhost${request.url}`) ?? { pathname: '', search: '' };
    const path = pathname.slice(base.length);
    const redirect = (to: string) => response.writeHead(302, { location: to + search }).end();
    const notFound = () =>
      response.writeHead(404, { 'content-type': 'text/html; charset=utf-8' }).end(notFoundPage(out));

    if (!pathname.startsWith(base)) return base.startsWith(pathname) ? redirect(base) : notFound();
    if (/^[^/].*[^/]$/.test(path) && existsSync(join(out, path, 'index.html'))) return redirect(`${base}${path}/`);

    request.url = `/${path}`;
    return serveFile(request, response, () => void notFound());
  }

  const server = createServer(answer).listen(port, host);
  await once(server, 'listening').catch((error: unknown) => {
    throw new UserError(`Cannot listen on ${host}:${port} (${codeOf(error)}). Choose another with --port or --host.`);
  });

  return siteAddress({ host, port: (server.address() as AddressInfo).port }, currentBase());
}

export function siteAddress({ host, port }: Address, base: string): string {
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}${base}`;
}

/** Undefined where the folder holds no site. A CI artifact may have lost the marker, which is a hidden file. */
function builtBase(out: string): string | undefined {
  const marker = readMarker(out);
  if (marker || !existsSync(join(out, '404.html'))) return marker?.base;

  return /(?:href|src)="(\/[^"]*?)(?:assets|lock)\/[^"/]+"/.exec(String(notFoundPage(out)))?.[1];
}

function notFoundPage(out: string): Buffer | string {
  const page = join(out, '404.html');
  return existsSync(page) ? readFileSync(page) : 'Not found';
}
