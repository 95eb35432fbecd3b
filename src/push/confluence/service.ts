import { digestOf } from '../../archive/store.ts';
import { type Edition, storable } from '../../export/confluence.ts';
import { SessionFailure } from '../../export/errors.ts';
import { jsonBytes } from '../../export/pack.ts';
import { headOf } from '../../model/text.ts';
import { messageOf, UsageError, UserError } from '../../model/errors.ts';
import { conflict, isRefusal, Refusal, undefinedIfMissing, Unsettled } from '../errors.ts';
import { type Connection, type ExistingPage, type Identity, keyIn, type Page, type Service } from '../service.ts';
import { cloudApi, dataCenterApi, type Draft, type RemotePage } from './api.ts';
import { type ConfluenceSettings, connect } from './connect.ts';
import { readStamp, recoverStamp, stampLine } from './stamp.ts';
import { unitsOf } from './units.ts';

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
  const listings = new Map<string | undefined, Map<string | undefined, string>>();

  /** By title, or by the key at its end: the rest of a title can change as a session grows. */
  async function lookUp(page: Identity, parentId = rootId): Promise<string | undefined> {
    const [titled] = await api.titled(titleOf(page, edition));
    if (titled) return titled.id;

    if (!listings.has(parentId)) {
      listings.set(
        parentId,
        new Map((await api.below(parentId)).toReversed().map(({ id, title }) => [keyIn(title), id])),
      );
    }
    return listings.get(parentId)?.get(page.key);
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
    const current = isSaved ? saved : recoverStamp(version.number === 1 ? await api.read(id, true) : remote, key);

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
          if (!isWritten) await settled(api.update(id, draft, { number: pageVersion, message: stampLine(stamp) }));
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
    spell: (pieces) => unitsOf(pieces, edition),
    countBlocks: () => 1,
    limits: [[jsonBytes, 1_000_000]],
    forget: () => listings.clear(),
    requestsToCreate: () => 3,

    async find(page, savedId, parentId) {
      const remote = (await livePage(savedId)) ?? (await livePage(await lookUp(page, parentId)));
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

function pageIdIn(link: string): string {
  const id = /(?:^|\/pages\/|[?&](?:pageId|homepageId)=)(\d+)(?:[/?&#]|$)/.exec(link.trim())?.[1];
  if (!id) throw new UsageError("--parent must be a page's id, or a link that holds the id.");
  return id;
}

/** Spelling out emoji can make a title longer than the 255 characters allowed. */
function titleOf({ title, key }: Identity, edition: Edition): string {
  const spelled = storable(title, edition);
  return spelled.length <= 255 ? spelled : `${headOf(spelled, 220)}… [${key}]`;
}

/** The hash is of what we send, since Confluence adds to the XML that it stores. */
function draftOf(page: Page<string>, edition: Edition) {
  const { key, turns, pages } = page;
  const [title, body] = [titleOf(page, edition), page.units.join('\n')];
  const stamp = { key, turns, pages, hash: digestOf([title, turns, pages, body].join('\n')) };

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
      throw new Unsettled(`Confluence refused (${error.detail}). If that page is archived or restricted, rename it.`);
    }
    throw error;
  });
}
