import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { providerOf } from '../model/providers.ts';
import type { Session } from '../model/session.ts';
import { packageRoot } from '../options/installation.ts';
import type { Context, Surface } from '../render/context.ts';
import { highlightPieces } from '../render/highlight/pieces.ts';
import { renderGlance } from '../render/page/glance.ts';
import { renderHeading } from '../render/page/heading.ts';
import { renderOutline } from '../render/page/outline.ts';
import { h, serialise, stack } from '../render/tree.ts';
import { renderTurn } from '../render/turns.ts';

const surface: Surface = {
  ids: true,
  address: '',
  imageAddress: ({ mediaType, data }) => `data:${mediaType};base64,${data}`,
};

/** A style sheet of the site with those that it imports. */
function readStyles(name: string): string {
  const styles = readFileSync(join(packageRoot, 'src/render/styles', name), 'utf8');
  return styles.replace(/^@import '(.+)';$/gm, (_, imported: string) => readStyles(imported));
}

function renderHead(title: string) {
  const styles = ['base.css', 'session.css', 'standalone.css'].map(readStyles).join('\n');
  const policy = `default-src 'none'; img-src data:; style-src 'sha256-${hash('sha256', styles, 'base64')}'`;

  return h(
    'head',
    {},
    h('meta', { charSet: 'utf-8' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: policy }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('meta', { name: 'robots', content: 'noindex' }),
    h('title', {}, title),
    h('style', {}, styles),
  );
}

/** The session's page as one file that holds everything, runs no script and asks the network for nothing. */
export async function exportHtml(
  session: Session,
  { permalink, notes }: { permalink?: string | null | undefined; notes: string[] },
): Promise<string> {
  const context: Context = { session, surface, pieces: [], anchor: 't1' };

  // A path without a host would lead nowhere from a file on disk.
  const origin = permalink && (/^https?:/.test(permalink) ? h('a', { href: permalink }, permalink) : permalink);
  const remarks = [origin && ['Published at ', origin], ...notes].map(
    (note) => note && h('p', { className: 'note' }, note),
  );

  const header = h('header', { className: 'session-header' }, stack(renderHeading(session, {}), remarks));
  const glance = renderGlance(session, context, (anchor) => `#${anchor}`);
  const transcript = h(
    'div',
    { className: 'transcript' },
    stack(session.turns.map((turn) => renderTurn(turn, context))),
  );
  const outline = renderOutline(session);

  const main = h(
    'main',
    { className: outline ? 'session outlined' : 'session', dataProvider: providerOf(session.provider).key },
    stack(h('article', {}, stack(header, glance, transcript)), outline),
  );

  await highlightPieces(context.pieces, 'final');
  return `<!doctype html>\n${serialise(h('html', { lang: 'en' }, renderHead(session.title), h('body', {}, main)))}\n`;
}
