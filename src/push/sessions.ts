import { SessionFailure } from '../export/selection.ts';
import type { Selection } from '../export/selection.ts';
import { UserError } from '../model/errors.ts';
import { counted } from '../render/words.ts';
import { concernsOneSession, endsPush } from './errors.ts';
import { isFirstPart, keyOf, parseSelection, sessionKeyOf } from './marker.ts';
import type { SessionToPush } from './pages.ts';
import { type PageResult, pushPages, type PushOptions } from './push.ts';
import type { Service } from './service.ts';

export interface SessionsOptions extends PushOptions {
  selection: Selection;
  /** Called as each session's turn comes. */
  load(id: string, index: number): SessionToPush;
  onPushed(pages: PageResult[]): void;
  /** `subject` is the session's id, with the page's address if it is not the one asked for. */
  onFailure(subject: string, error: UserError): void;
}

const mostFailuresInARow = 5;

/** A session that fails is reported and the others are still pushed, unless the service seems to fail them all. */
export async function pushSessions<Unit>(
  ids: string[],
  service: Service<Unit>,
  options: SessionsOptions,
): Promise<void> {
  let inARow = 0;

  for (const [index, id] of ids.entries()) {
    const failures = await pushSession(id, index, service, options);
    inARow = failures.every(concernsOneSession) ? 0 : inARow + 1;

    const left = ids.length - index - 1;
    if (left > 0 && (failures.some(endsPush) || inARow >= mostFailuresInARow)) {
      const reason = inARow >= mostFailuresInARow ? ` after ${inARow} failures in a row` : '';
      return options.warn(`Stopped${reason}, with ${counted(left, 'session')} not tried.`);
    }
  }
}

/**
 * Pushes the page asked for, then the session's other pages, each with its own selection, so that a new redaction
 * reaches them all. With `--turns` the others are only named, since they might gain turns that were not chosen.
 */
async function pushSession<Unit>(
  id: string,
  index: number,
  service: Service<Unit>,
  options: SessionsOptions,
): Promise<UserError[]> {
  const { selection, saved } = options;
  const failures: UserError[] = [];

  async function attempt<Result>(subject: string, work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return failures.some(endsPush) ? undefined : await work();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;

      // A search that fails is made again for the other pages, and fails alike.
      if (failures.at(-1)?.message !== error.message || subject !== id) options.onFailure(subject, error);
      failures.push(error);
      return undefined;
    }
  }

  const source = await attempt(id, async () => options.load(id, index));
  if (!source) return failures;

  const push = async (chosen: Selection) => options.onPushed(await pushPages(source, chosen, service, options));
  await attempt(id, () => push(selection));

  const sessionKey = keyOf(id);
  const listed = (await attempt(id, () => service.keys(sessionKey))) ?? [];
  const isOther = (key: string) =>
    sessionKeyOf(key) === sessionKey && isFirstPart(key) && key !== keyOf(id, selection.turns);

  for (const key of new Set([...listed, ...saved.keys(sessionKey)].filter(isOther).sort())) {
    const page = await attempt(id, () => service.find({ key, part: 1 }, saved.get(key)?.id));
    if (!page) continue;

    if (selection.turns) {
      options.warn(`${id}: ${page.url} also holds this session. A push without --turns updates it too.`);
      continue;
    }

    await attempt(`${id} (${page.url})`, async () => {
      const turns = parseSelection(page.marker?.selection)?.turns;
      if (keyOf(id, turns) === key) return push({ turns });
      throw new SessionFailure('This page no longer says which turns it holds. Push it with --turns, or delete it.');
    });
  }

  return failures;
}
