import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from '../model/session.ts';
import { gitActivity } from '../model/work/commits.ts';
import { folderOf } from '../model/work/paths.ts';
import { packageRoot } from '../options/installation.ts';
import type { Options } from '../options/schema.ts';
import { compileComponent } from '../render/components/container.ts';
import type { Context, Surface } from '../render/context.ts';
import { highlightPending } from '../render/highlight/pending.ts';
import { renderOverview } from '../render/page/overview.ts';
import { headerView } from '../render/page/header.ts';
import { outlineEntries, renderOutline } from '../render/page/outline.ts';
import { workOf } from '../render/page/work.ts';
import { h } from '../render/tree.ts';
import { renderTurn } from '../render/turns.ts';
import { finishTurns, serialise } from '../render/views.ts';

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

function renderHead(title: string, ownStyles: string) {
  const styles = ['base.css', 'session.css', 'standalone.css'].map(readStyles).join('\n') + ownStyles;
  const policy = `default-src 'none'; img-src data:; style-src 'sha256-${hash('sha256', styles, 'base64')}'`;

  return h(
    'head',
    {},
    h('meta', { charSet: 'utf-8' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: policy }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('meta', { name: 'robots', content: 'noindex' }),
    h('meta', { name: 'referrer', content: 'no-referrer' }),
    h('title', {}, title),
    h('style', {}, styles),
  );
}

export interface HtmlSettings {
  permalink?: string | null | undefined;
  subfolder?: string | undefined;
  notes: string[];
  components?: Options['components'] | undefined;
}

/** The session's page as one file that holds everything, runs no script and asks the network for nothing. */
export async function exportHtml(
  session: Session,
  { permalink, subfolder, notes, components }: HtmlSettings,
): Promise<string> {
  const context: Context = { session, surface, pendingCode: [], anchor: 't1' };
  const work = workOf(session, { summary: { ...gitActivity(session), folder: folderOf(session), subfolder } });
  const addressOf = (anchor: string) => `#${anchor}`;
  const overview = renderOverview(session, work.files, context, addressOf);
  const outline = renderOutline(outlineEntries(session.turns, work), work, addressOf);
  const turns = session.turns.map((turn) => renderTurn(turn, context));

  const [{ render, styles }] = await Promise.all([
    compileComponent('SessionFile', components),
    highlightPending(context.pendingCode, 'final'),
  ]);
  const body = await render({
    session,
    header: headerView(session, work, { addressOf }),
    permalink,
    notes,
    html: { glance: serialise(overview), outline: serialise(outline) },
    turns: finishTurns(turns),
  });

  const head = serialise(renderHead(session.title, styles));
  return `<!doctype html>\n<html lang="en">${head}<body>${body}</body></html>\n`;
}
