import { openConfluence } from '../../src/push/confluence/service.ts';
import { openNotion } from '../../src/push/notion/service.ts';
import { pushPages } from '../../src/push/push.ts';
import { savedPages } from '../../src/push/saved-pages.ts';
import { pushSessions } from '../../src/push/sessions.ts';
import { link } from '../export/sessions.ts';
import { temporaryFolder } from '../support/files.ts';
import { startConfluence } from './stand-ins/confluence.ts';
import { startNotion } from './stand-ins/notion.ts';
import { fakeClock } from './stand-ins/server.ts';

export class Killed extends Error {}

/** A stand-in, and a `push` to it that starts each time as a new machine would, unless given a cache. */
export async function startDestination(kind, options = {}) {
  const clock = fakeClock();
  const isNotion = kind.startsWith('notion');
  const standIn = await (isNotion ? startNotion : startConfluence)({ kind, clock, ...options });

  const warnings = [];
  const waits = [];

  async function open(flags) {
    const { force = false, dryRun = false, cache = temporaryFolder(), killAfter = Infinity, pageBytes } = flags;
    const last = standIn.requests.length + killAfter;

    const onRequest = () => {
      if (standIn.requests.length >= last) throw new Killed();
    };
    const timing = { clock, onRequest, onWait: (seconds) => waits.push(seconds) };
    const environment = { ...standIn.environment, ...flags.environment };
    const connection = { environment, timing, force, warn: (message) => warnings.push(message) };

    const service = isNotion
      ? await openNotion(flags.parent ?? (kind === 'notionPage' ? standIn.rootId : standIn.databaseId), connection)
      : await openConfluence({ ...standIn.settings, ...flags.settings }, connection);

    // Small pages keep the tests of splitting quick.
    if (pageBytes) service.limits = [[(unit) => JSON.stringify(unit).length, pageBytes]];

    const saved = savedPages(cache, service.address);
    return [service, { dryRun, force, saved, timing, warn: connection.warn, onPlan() {} }];
  }

  /** Only the page asked for. It throws what goes wrong. */
  async function push(session, flags = {}) {
    return pushPages({ session, permalink: link }, flags, ...(await open(flags)));
  }

  /** As the command does it. */
  async function pushAll(sessions, flags = {}) {
    const [service, options] = await open(flags);
    const ids = sessions.map(({ id }) => id);
    const [results, failures] = [[], []];

    await pushSessions(ids, service, {
      ...options,
      selection: flags,
      load: (_, index) => ({ session: sessions[index], permalink: link }),
      onPushed: (pages) => results.push(...pages),
      onFailure: (subject, error) => failures.push(`${subject}: ${error.message}`),
    });
    return { results, failures };
  }

  /** Answers the next request that passes the test with this fault, once. */
  function failOnce(test, fault) {
    standIn.fault = (request) => {
      if (!test(request)) return undefined;
      standIn.fault = undefined;
      return fault;
    };
  }

  const contents = () => standIn.pages().map(({ title, text }) => ({ title, text }));
  return Object.assign(standIn, { push, pushAll, failOnce, contents, clock, warnings, waits });
}
