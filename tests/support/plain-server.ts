import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const types = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

export const contentTypeOf = (path) => types[extname(path)] ?? 'application/octet-stream';

/** A file server that knows nothing of Threadpress, as a static host would be. */
export async function servePlainly(folder, base = '/') {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const body = path.startsWith(base) && (await readFile(join(folder, path.slice(base.length))).catch(() => false));

    if (body) response.writeHead(200, { 'content-type': contentTypeOf(path) }).end(body);
    else
      response
        .writeHead(404, { 'content-type': 'text/html' })
        .end(await readFile(join(folder, '404.html')).catch(() => ''));
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
