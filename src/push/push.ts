import { jsonBytes } from '../export/batches.ts';
import { excerptOf } from '../export/excerpt.ts';
import { type Selection, wikiMaxOutput } from '../export/selection.ts';
import { conflict, OutcomeUnknown } from './errors.ts';
import { narrowest, parseSelection } from './marker.ts';
import { identityOf, pagesOf, type SessionToPush, turnCount } from './pages.ts';
import type { SavedPages } from './saved-pages.ts';
import type { PlannedWrites, Identity, PageLink, Service } from './service.ts';
import { backOff, type Timing } from './transport.ts';

export interface PushOptions {
  dryRun: boolean;
  force: boolean;
  saved: SavedPages;
  timing: Timing;
  warn(message: string): void;
  /** Before the first write. */
  onPlan(pages: PageResult[]): void;
}

/** What a push did to one page, or would do. */
export interface PageResult {
  action: 'create' | 'update' | 'keep' | 'remove';
  title: string;
  url: string | undefined;
  blocks: number;
  bytes: number;
  requests: number;
}

interface Step {
  result: PageResult;
  run?: PlannedWrites['run'] | undefined;
}

const mostFailures = 6;

/** Looks at all of a page's parts before it writes to any. After a write of unknown outcome, it looks again. */
export async function pushPages<Unit>(
  source: SessionToPush,
  asked: Selection,
  service: Service<Unit>,
  options: PushOptions,
): Promise<PageResult[]> {
  const results = new Map<string, PageResult>();
  let fewestRequests = Infinity;

  for (let failures = 0; ; failures += 1) {
    try {
      const steps = await plan(source, asked, service, options);
      const requests = steps.reduce((sum, { result }) => sum + result.requests, 0);
      if (requests < fewestRequests) [fewestRequests, failures] = [requests, 0];

      if (results.size === 0) options.onPlan(steps.map((step) => step.result));

      // A page that an earlier try created is still reported as created.
      for (const { result } of steps) {
        const earlier = results.get(result.title);
        results.set(result.title, earlier ? Object.assign(result, { action: earlier.action }) : result);
      }

      if (!options.dryRun) for (const step of steps) await step.run?.();
      return [...results.values()];
    } catch (error) {
      if (!(error instanceof OutcomeUnknown) || failures >= mostFailures) throw error;

      const wait = backOff(failures);
      options.timing.onWait(Math.ceil(wait / 1000));
      await options.timing.clock.sleep(wait);
      service.forget();
    }
  }
}

async function plan<Unit>(
  source: SessionToPush,
  asked: Selection,
  service: Service<Unit>,
  options: PushOptions,
): Promise<Step[]> {
  const { force, saved } = options;
  const find = (page: Identity, parentId?: string) => service.find(page, saved.get(page.key)?.id, parentId);

  const excerpt = excerptOf(source.session, source.permalink, asked);
  const firstIdentity = identityOf(excerpt, asked.turns, 1);
  const first = await find(firstIdentity);
  if (first?.marker && first.marker.turns > turnCount(source.session) && !force) throw conflict('moreTurns', first.url);

  // What is not asked for stays as the page had it, so that a plain push never widens a page.
  const kept =
    parseSelection(first?.marker?.selection) ?? (await formerSelection(firstIdentity, Boolean(first), service, saved));
  if (kept === 'unknown' && !asked.detail && (force || !first)) {
    options.warn(
      `${source.session.id}: the earlier page no longer says how much it held, so this one gets the conversation only. Give --detail to choose.`,
    );
  }

  const { detail = 'full', maxOutput = wikiMaxOutput } =
    kept === 'unknown' ? ({ detail: 'conversation' } as Selection) : kept;
  const pages = pagesOf(
    source,
    { turns: asked.turns, detail: asked.detail ?? detail, maxOutput: asked.maxOutput ?? maxOutput },
    service,
  );
  let parent: PageLink | undefined = first;
  const steps: Step[] = [];

  // Parts that are no longer needed go first, while the first part's marker still counts them.
  for (let part = first?.marker?.pages ?? 0; part > pages.length; part -= 1) {
    const identity = identityOf(excerpt, asked.turns, part);
    const surplus = await find(identity, parent?.id);
    if (!surplus) continue;

    const { requests, run } = await surplus.planRemoval();
    const result = { title: identity.title, url: surplus.url, blocks: 0, bytes: 0, requests };
    steps.push({ result: { ...result, action: 'remove' }, run });
  }

  for (const page of pages) {
    const existing = page.part === 1 ? first : await find(page, parent?.id);
    const blocks = page.units.reduce((sum, unit) => sum + service.countBlocks(unit), 0);
    const summary = { title: page.title, url: existing?.url, blocks, bytes: jsonBytes(page.units) };

    if (existing) {
      const change = await existing.planUpdate(page);
      const run = async () => {
        await change?.run();
        saved.set(page.key, { id: existing.id, selection: page.selection });
      };
      steps.push({ result: { ...summary, action: change ? 'update' : 'keep', requests: change?.requests ?? 0 }, run });
      continue;
    }

    const result: PageResult = { ...summary, action: 'create', requests: service.requestsToCreate(page) };
    const run = async () => {
      const link = await service.create(page, parent?.id, (id) =>
        saved.set(page.key, { id, selection: page.selection }),
      );
      result.url = link.url;
      parent ??= link;
    };
    steps.push({ result, run });
  }

  return steps;
}

/** For a page that was deleted or has lost its marker. It is empty if there seems never to have been a page. */
async function formerSelection<Unit>(
  { key }: Identity,
  exists: boolean,
  service: Service<Unit>,
  saved: SavedPages,
): Promise<Selection | 'unknown'> {
  const page = saved.get(key);
  const records = [...(page ? [page.selection] : []), ...(await service.trashedSelections(key, page?.id))];
  return narrowest(records) ?? (exists || records.length > 0 ? 'unknown' : {});
}
