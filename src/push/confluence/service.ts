import { digestOf } from '../../cache/store.ts';
import { type Edition, storable } from '../../export/writers/confluence.ts';
import { SessionFailure } from '../../export/selection.ts';
import { jsonBytes } from '../../export/batches.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { headOf } from '../../model/text.ts';
import {
  conflict,
  isRefusal,
  Refusal,
  TitleTaken,
  undefinedIfMissing,
  undefinedIfUnavailable,
  OutcomeUnknown,
} from '../errors.ts';
import { idsByKey, keyIn, narrowest, serializeSelection } from '../marker.ts';
import type { Connection, ExistingPage, Identity, Page, Service } from '../service.ts';
import { cloudApi, dataCenterApi, type PageDraft, type ListedPage, type ConfluencePage } from './api.ts';
import { type ConfluenceSettings, connect, parentIdIn } from './connect.ts';
import {
  isOurVersion,
  markerLine,
  propertyValue,
  readMarkerLine,
  readProperty,
  versionMessage,
  versionTime,
} from './marker.ts';
import { unitsOf } from './split.ts';

export async function openConfluence(settings: ConfluenceSettings, connection: Connection): Promise<Service<string>> {
  const rootId = settings.parent && parentIdIn(settings.parent);
  const { http, address, isCloud } = await connect(settings, connection);
  const api = await (isCloud ? cloudApi : dataCenterApi)(http, settings.space);
  const edition: Edition = isCloud ? 'cloud' : settings.legacy ? 'legacy' : 'dataCenter';

  const livePage = async (id: string | undefined) => {
    const page = id ? await api.read(id).catch(undefinedIfMissing) : undefined;
    return page?.status === 'trashed' ? undefined : page;
  };
  const isFolder = async (id: string) => (await api.readFolder?.(id).catch(undefinedIfMissing))?.status === 'current';

  if (rootId && !(await livePage(rootId)) && !(await isFolder(rootId))) {
    throw new UserError(
      `Confluence shows no page or folder ${rootId}. Check --parent, and that the token's account can see it.`,
    );
  }

  const urlOf = (id: string) => `${address}/pages/viewpage.action?pageId=${id}`;
  let listing: Map<string, string> | undefined;
  let trash: ListedPage[] | undefined;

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

  async function inspect(remote: ConfluencePage, key: string): Promise<ExistingPage<string>> {
    const { id, version } = remote;
    const url = urlOf(id);
    if (remote.status === 'archived') {
      throw new SessionFailure(`${url} is archived, and keeps its title taken. Restore or delete it, then push again.`);
    }

    const property = await api.property(id);
    const saved = readProperty(property?.value, key);
    const isSaved = saved !== undefined && isOurVersion(remote, saved);

    // The body's line is ahead of the property if a push was killed between the two.
    const line = isSaved ? undefined : readMarkerLine(await api.read(id, { withBody: true }), key);
    const isLineCurrent = line && isOurVersion(remote, { ...line, createdAt: saved?.createdAt });
    const current = isSaved ? saved : isLineCurrent ? line : undefined;

    // A person may have edited that line, or restored a version that held more.
    const last = saved ?? line;
    const selection = serializeSelection(narrowest([saved?.selection, line?.selection]) ?? {});

    const checkOurs = () => {
      if (!current && !connection.force) throw conflict(last ? 'edited' : 'foreign', url);
    };

    return {
      id,
      url,
      marker: current ?? (last && { ...last, selection }),

      async planUpdate(page) {
        const { draft, marker } = draftOf(page, edition);
        const isWritten = current?.hash === marker.hash;
        if (isWritten ? isSaved : !current && saved?.hash === marker.hash && !connection.force) return undefined;
        checkOurs();

        const run = async () => {
          // Confluence refuses this number if anyone has written since the page was read.
          const next = { number: version.number + 1, message: versionMessage(marker.hash) };
          if (!isWritten) await settled(api.update(id, draft, next));
          if (!property) await addLabel(id);
          await settled(api.setProperty(id, propertyValue(marker), property));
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

    async trashedSelections(key, savedId) {
      trash ??= (await api.all('trashed').catch(undefinedIfUnavailable)) ?? [];
      const selections = [];

      for (const { id } of trash.filter(({ id, title }) => id === savedId || keyIn(title) === key)) {
        const page = await api.read(id, { withBody: true, status: 'trashed' }).catch(undefinedIfUnavailable);
        selections.push(page && readMarkerLine(page, key)?.selection);
      }
      return selections;
    },

    async create(page, parentId, created) {
      const { draft, marker } = draftOf(page, edition);
      const remote = await settled(api.create(draft, parentId ?? rootId));
      const { id } = remote;
      created(id);

      await addLabel(id);
      await settled(api.setProperty(id, propertyValue({ ...marker, createdAt: versionTime(remote) }), undefined));
      return { id, url: urlOf(id) };
    },
  };
}

/** Writing out emoji can make a title longer than the 255 characters allowed. */
function titleOf({ title, key }: { title: string; key: string }, edition: Edition): string {
  const written = storable(title, edition);
  return written.length <= 255 ? written : `${headOf(written, 250 - key.length)}… [${key}]`;
}

/** The hash is of what we send, since Confluence adds to the XML that it stores. */
function draftOf(page: Page<string>, edition: Edition) {
  const { key, turns, pages, selection } = page;
  const [title, body] = [titleOf(page, edition), page.units.join('\n')];
  const marker = { key, turns, pages, selection, hash: digestOf([title, turns, pages, selection, body].join('\n')) };

  const draft: PageDraft = { title, storage: `${body}\n<p><sub>${markerLine(marker)}</sub></p>` };
  return { draft, marker };
}

/** A page that is a moment old can be missing from reads while its title is already taken. */
async function settled<Result>(write: Promise<Result>): Promise<Result> {
  return write.catch((error) => {
    if (isRefusal(error, 404)) {
      throw new OutcomeUnknown(
        `Confluence refused (${error.detail}). Let the token's account add and edit pages in the space.`,
      );
    }
    if (isRefusal(error, 400) && /already exists/i.test(error.detail)) {
      throw new TitleTaken(`Confluence refused (${error.detail}). If that page is archived or restricted, rename it.`);
    }
    throw error;
  });
}
