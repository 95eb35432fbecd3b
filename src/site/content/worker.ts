// Turns sessions into views. It runs in the worker pool for sessions' pages, and beside Astro for embeds.
import { type BodyLocation, loadBody, readBody } from '../../archive/bodies.ts';
import type { Batch } from '../../cache/pool.ts';
import { cacheFile, type Unit } from '../../cache/store.ts';
import { exportData } from '../../export/menu-data.ts';
import { UserError } from '../../model/errors.ts';
import { sessionPath } from '../../model/permalinks.ts';
import { resumeCommand } from '../../model/resume.ts';
import type { Session } from '../../model/session.ts';
import { parseTurnRanges } from '../../model/turn-ranges.ts';
import { renderTurns } from '../../render/embed.ts';
import { renderSession } from '../../render/page/index.ts';
import type { TurnView } from '../../render/views.ts';
import type { SessionPageView } from '../templates/props.ts';
import type { SessionJob, SessionViews } from './pages.ts';

export { renderCodeBlock } from '../../render/embed.ts';

interface Context {
  base: string;
  /** The store that takes the files. */
  folder: string;
}

export async function renderSessions({ items, context }: Batch<SessionJob, Context>): Promise<Unit<SessionViews>[]> {
  const units: Unit<SessionViews>[] = [];
  for (const job of items) units.push(await renderUnit(job, context));
  return units;
}

async function renderUnit({ key, summary, body, repositoryUrl }: SessionJob, { base, folder }: Context) {
  const stored = readBody(body);
  const session: Session = JSON.parse(stored.toString());
  const rendered = await renderSession(session, { base, summary, repositoryUrl, version: key.slice(0, 12) });
  const sessionFolder = sessionPath('', session.id);
  const sideFiles: { path: string; content: Uint8Array }[] = [...rendered.images];

  const data = exportData(session, stored);
  const exportSource = 'json' in data ? data : { href: base + sessionFolder + data.path };
  if ('bytes' in data) sideFiles.push({ path: data.path, content: data.bytes });

  const views = rendered.pages.map((page): SessionPageView => {
    const pages = rendered.pages.map(({ path, firstAnchor, lastTurn }) => {
      return { href: base + sessionFolder + path, firstAnchor, lastTurn, current: path === page.path };
    });
    return { ...page, pages, resume: resumeCommand(session), exportSource };
  });

  const save = (view: { path: string }) => cacheFile(folder, view.path, JSON.stringify(view));
  const [pages, overflow] = [views.map(save), rendered.overflow.map(save)];
  const published = sideFiles.map(({ path, content }) => cacheFile(folder, sessionFolder + path, content));

  return {
    files: [...pages, ...overflow, ...published],
    meta: { pages: pages.length, overflow: overflow.length, languages: rendered.languages },
  };
}

/** `choice` is such as `2-3` or `1,4-6`. */
export function chosenTurns({ turns }: Session, choice = '1-'): number[] {
  const ranges = parseTurnRanges(choice);
  if (!ranges) throw new UserError('Write turns from 1 up, such as 2, 3-7, 5- or 1,4-6.');

  const numbers = turns.map(({ number }) => number);
  const last = numbers.at(-1) ?? 0;
  const missing = ranges.flat().find((end) => end !== Infinity && end > last);
  if (missing) throw new UserError(`It has no turn ${missing}: its last is ${last}.`);

  return numbers.filter((number) => ranges.some(([first, last]) => first <= number && number <= last));
}

export function renderEmbed(body: BodyLocation, choice: string | undefined, base: string): Promise<TurnView[]> {
  const session = loadBody(body);
  return renderTurns(session, chosenTurns(session, choice), { base });
}
