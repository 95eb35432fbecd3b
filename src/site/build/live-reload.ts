import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Interceptor } from './serve.ts';

const scriptPath = '.live-reload.js';
const versionPath = '.live-reload';

// A page asks for its own version, so one that a rebuild left alone keeps its open folds. It polls, because a stream
// for each tab would use up the browser's few connections to a host.
const script = `
const { url, version } = document.currentScript.dataset;
setInterval(async () => {
  const response = document.hidden ? undefined : await fetch(url).catch(() => undefined);
  if (response?.ok && (await response.text()) !== version) location.reload();
}, 400);
`;

/** Makes each open page reload itself when a rebuild changes it. */
export function liveReload(out: string): Interceptor {
  return (path, response, base) => {
    const send = (type: string, body: string) => {
      response.writeHead(200, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' }).end(body);
      return true;
    };

    if (path === scriptPath) return send('text/javascript', script);

    const isPoll = path.startsWith(`${versionPath}/`);
    const page = isPoll ? path.slice(versionPath.length + 1) : path;
    if (!/^([\w.~-]+\/)*$/.test(page)) return false;

    const file = join(out, page, 'index.html');
    const stats = statSync(file, { throwIfNoEntry: false });
    const version = String(stats?.mtimeMs);
    if (isPoll) return send('text/plain', version);
    if (!stats) return false;

    const tag = `<script src="${base}${scriptPath}" data-url="${base}${versionPath}/${page}" data-version="${version}" defer></script>`;
    return send('text/html', readFileSync(file, 'utf8').replace('</head>', `${tag}</head>`));
  };
}
