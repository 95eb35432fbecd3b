import { digestOf } from '../../cache/store.ts';
import { type Edition, storable } from '../../export/writers/confluence.ts';
import { SessionFailure } from '../../export/selection.ts';
import { jsonBytes } from '../../export/batches.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { headOf } from '../../model/text.ts';
import { conflict, isRefusal, Refusal, TitleTaken, undefinedIfMissing, Unsettled } from '../errors.ts';
import { idsByKey, keyIn } from '../keys.ts';
import type { Connection, ExistingPage, Identity, Page, Service } from '../service.ts';
import { pageIdIn } from './address.ts';
import { cloudApi, dataCenterApi, type Draft, type RemotePage } from './api.ts';
import { type ConfluenceSettings, connect } from './connect.ts';
import { readStamp, recoverStamp, stampLine, versionMessage } from './stamp.ts';
import { unitsOf } from './split.ts';

export async function openConfluence(settings: ConfluenceSettings, connection: Connection): Promise<Service<string>> {
  const rootId = settings.parent && pageIdIn(settings.parent);
  const { http, address, isCloud } = await connect(settings, connection);
  const api = await (isCloud ? cloudApi : dataCenterApi)(http, settings.space);
  const edition: Edition = isCloud ? 'cloud' : settings.legacy ? 'legacy' : 'dataCenter';

  const livePage = async (id: string | undefined) => {
    const page = id ? await api.read(id).catch(undefinedIfMissing) : undefined;
    return page?.status === 'trashed' ? undefined : page;
  };
  if (rootId && !(await livePage(rootId))) {
    throw new UserError(`Confluence shows no page ${rootId}. Check --parent, and that the token's account can see it.`);
  }

  const urlOf = (id: string) => `${address}/pages/viewpage.action?pageId=${id}`;
  let listing: Map<string, string> | undefined;

  /** The whole space, once for all sessions, as a page may have been moved. Search lags, and a label may have failed. */
  async function listed(): Promise<Map<string, string>> {
    return (listing ??= idsByKey((await api.all()).map(({ id, title }) => ({ id, key: keyIn(title) }))));
  }

  /** By title, or by the key at its end: the rest of a title can change as a session grows. */
  async function lookUp({ key, title }: Identity): Promise<string | undefined> {
    const [titled] = title ? await api.titled(titleOf({ key, title }, edition)) : [];
    return titled?.id ?? (await listed()).get(key);
  }

  async function addLabel(id: string): Promise<void> {
    await http
      .post(`rest/api/content/${id}/label`, { json: [{ prefix: 'global', name: 'threadpress' }] })
      .catch((error) => {
        connection.warn(
          `${urlOf(id)} could not be labelled (${error instanceof Refusal ? error.detail : messageOf(error)}). The page itself is complete.`,
        );
      });
  }

  async function inspect(remote: RemotePage, key: string): Promise<ExistingPage<string>> {
    const { id, version } = remote;
    const url = urlOf(id);
    if (remote.status === 'archived') {
      throw new SessionFailure(`${url} is archived, and keeps its title taken. Restore or delete it, then push again.`);
    }

    const property = await api.property(id);
    const saved = readStamp(property?.value, key);
    const isSaved = saved?.pageVersion === version.number;
    // The version read first stays the one that an update builds on.
    const current = isSaved ? saved : recoverStamp({ ...(await api.read(id, true)), version }, key);

    const checkOurs = () => {
      if (!current && !connection.force) throw conflict(saved ? 'edited' : 'foreign', url);
    };

    return {
      id,
      url,
      marker: current ?? saved,

      async planUpdate(page) {
        const { draft, stamp } = draftOf(page, edition);
        const isWritten = current?.hash === stamp.hash;
        if (isWritten ? isSaved : !current && saved?.hash === stamp.hash && !connection.force) return undefined;
        checkOurs();

        const pageVersion = version.number + Number(!isWritten);
        const run = async () => {
          if (!isWritten)
            await settled(api.update(id, draft, { number: pageVersion, message: versionMessage(stamp.hash) }));
          if (!property) await addLabel(id);
          await settled(api.setProperty(id, { version: 1, ...stamp, pageVersion }, property));
        };
        return { run, requests: 1 + Number(!isWritten) + Number(!property) };
      },

      async planRemoval() {
        checkOurs();
        return { requests: 1, run: () => api.trash(id) };
      },
    };
  }

  return {
    address: `${address} ${settings.space}`,
    convert: (blocks) => unitsOf(blocks, edition),
    countBlocks: () => 1,
    limits: [[jsonBytes, 1_000_000]],
    keys: async () => [...(await listed()).keys()],
    // A page that was made since the listing is found by its title.
    forget() {},
    requestsToCreate: () => 3,

    async find(page, savedId) {
      const remote = (await livePage(savedId)) ?? (await livePage(await lookUp(page)));
      return remote && inspect(remote, page.key);
    },

    async create(page, parentId, created) {
      const { draft, stamp } = draftOf(page, edition);
      const { id } = await settled(api.create(draft, parentId ?? rootId));
      created(id);

      await addLabel(id);
      await settled(api.setProperty(id, { version: 1, ...stamp, pageVersion: 1 }, undefined));
      return { id, url: urlOf(id) };
    },
  };
}

/** Spelling out emoji can make a title longer than the 255 characters allowed. */
function titleOf({ title, key }: { title: string; key: string }, edition: Edition): string {
  const spelled = storable(title, edition);
  return spelled.length <= 255 ? spelled : `${headOf(spelled, 250 - key.length)}… [${key}]`;
}

/** The hash is of what we send, since Confluence adds to the XML that it stores. */
function draftOf(page: Page<string>, edition: Edition) {
  const { key, turns, pages, selection } = page;
  const [title, body] = [titleOf(page, edition), page.units.join('\n')];
  const stamp = { key, turns, pages, selection, hash: digestOf([title, turns, pages, selection, body].join('\n')) };

  const draft: Draft = { title, storage: `${body}\n<p><sub>${stampLine(stamp)}</sub></p>` };
  return { draft, stamp };
}

/** A page that is a moment old can be missing from reads while its title is already taken. */
async function settled<Result>(write: Promise<Result>): Promise<Result> {
  return write.catch((error) => {
    if (isRefusal(error, 404)) {
      throw new Unsettled(
        `Confluence refused (${error.detail}). Let the token's account add and edit pages in the space.`,
      );
    }
    if (isRefusal(error, 400) && /already exists/i.test(error.detail)) {
      throw new TitleTaken(`Confluence refused (${error.detail}). If that page is archived or restricted, rename it.`);
    }
    throw error;
  });
}
