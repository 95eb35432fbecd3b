import { jsonBytes } from '../export/batches.ts';
import { excerptOf } from '../export/excerpt.ts';
import type { Selection } from '../export/selection.ts';
import { conflict, Unsettled } from './errors.ts';
import { selectionFor } from './marker.ts';
import { identityOf, pagesOf, type Source, turnCount } from './pages.ts';
import type { SavedIds } from './saved-ids.ts';
import type { Change, PageLink, Service } from './service.ts';
import { backOff, type Pace } from './transport.ts';

export interface PushOptions {
  dryRun: boolean;
  force: boolean;
  saved: SavedIds;
  pace: Pace;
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
  run?: Change['run'] | undefined;
}

const mostFailures = 6;

/** Looks at all of a page's parts before it writes to any. After a write of unknown outcome, it looks again. */
export async function pushPages<Unit>(
  source: Source,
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
      if (!(error instanceof Unsettled) || failures >= mostFailures) throw error;

      const wait = backOff(failures);
      options.pace.onWait(Math.ceil(wait / 1000));
      await options.pace.clock.sleep(wait);
      service.forget();
    }
  }
}

async function plan<Unit>(
  source: Source,
  asked: Selection,
  service: Service<Unit>,
  { force, saved }: PushOptions,
): Promise<Step[]> {
  const excerpt = excerptOf(source.session, source.permalink, asked);
  const firstIdentity = identityOf(excerpt, asked.turns, 1);
  const first = await service.find(firstIdentity, saved.get(firstIdentity.key));
  if (first?.marker && first.marker.turns > turnCount(source.session) && !force) throw conflict('fuller', first.url);

  const pages = pagesOf(source, selectionFor(asked, first?.marker), service);
  let parent: PageLink | undefined = first;
  const steps: Step[] = [];

  // Parts that are no longer needed go first, while the first part's marker still counts them.
  for (let part = first?.marker?.pages ?? 0; part > pages.length; part -= 1) {
    const identity = identityOf(excerpt, asked.turns, part);
    const surplus = await service.find(identity, saved.get(identity.key), parent?.id);
    if (!surplus) continue;

    const { requests, run } = await surplus.planRemoval();
    const result = { title: identity.title, url: surplus.url, blocks: 0, bytes: 0, requests };
    steps.push({ result: { ...result, action: 'remove' }, run });
  }

  for (const page of pages) {
    const existing = page.part === 1 ? first : await service.find(page, saved.get(page.key), parent?.id);
    const blocks = page.units.reduce((sum, unit) => sum + service.countBlocks(unit), 0);
    const facts = { title: page.title, url: existing?.url, blocks, bytes: jsonBytes(page.units) };

    if (existing) {
      const change = await existing.planUpdate(page);
      const run = async () => {
        saved.set(page.key, existing.id);
        await change?.run();
      };
      steps.push({ result: { ...facts, action: change ? 'update' : 'keep', requests: change?.requests ?? 0 }, run });
      continue;
    }

    const result: PageResult = { ...facts, action: 'create', requests: service.requestsToCreate(page) };
    const run = async () => {
      const link = await service.create(page, parent?.id, (id) => saved.set(page.key, id));
      result.url = link.url;
      parent ??= link;
    };
    steps.push({ result, run });
  }

  return steps;
}
