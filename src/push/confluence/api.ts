import type { KyInstance } from 'ky';
import { UserError } from '../../model/errors.ts';
import { undefinedIfMissing } from '../errors.ts';

export interface ConfluencePage {
  id: string;
  title: string;
  status: string;
  /** Cloud gives times as `createdAt`, and Data Center as `history.createdDate` and `when`. */
  createdAt?: string;
  history?: { createdDate?: string };
  version: { number: number; message?: string; createdAt?: string; when?: string };
  body?: { storage?: { value: string } };
}

export type ListedPage = Pick<ConfluencePage, 'id' | 'title'>;

export interface Property {
  id: string;
  value: unknown;
  version: { number: number };
}

export interface PageDraft {
  title: string;
  storage: string;
}

/** One space, through the calls of either edition. */
export interface ConfluenceApi {
  read(id: string, options?: { withBody?: boolean; status?: 'trashed' }): Promise<ConfluencePage>;
  readFolder?(id: string): Promise<Pick<ConfluencePage, 'status'>>;
  titled(title: string): Promise<ListedPage[]>;
  all(status?: 'trashed'): Promise<ListedPage[]>;
  create(draft: PageDraft, parentId: string | undefined): Promise<ConfluencePage>;
  update(id: string, draft: PageDraft, version: ConfluencePage['version']): Promise<unknown>;
  trash(id: string): Promise<unknown>;
  property(id: string): Promise<Property | undefined>;
  setProperty(id: string, value: unknown, current: Property | undefined): Promise<unknown>;
}

const key = 'threadpress';

/** A next link may name another host, so only its query is used. */
async function listAll<Item>(http: KyInstance, path: string, query: Record<string, string>): Promise<Item[]> {
  const items: Item[] = [];
  const searchParams = new URLSearchParams(query);

  for (;;) {
    const listing = await http(path, { searchParams }).json<{ results: Item[]; _links?: { next?: string } }>();
    items.push(...listing.results);
    if (!listing._links?.next) return items;

    for (const [name, value] of new URLSearchParams(listing._links.next.split('?')[1])) searchParams.set(name, value);
  }
}

function setProperty(http: KyInstance, path: string, name: string | undefined, value: unknown, current?: Property) {
  if (!current) return http.post(path, { json: { key, value } });
  return http.put(`${path}/${name}`, { json: { key, value, version: { number: current.version.number + 1 } } });
}

function noSuchSpace(space: string): UserError {
  return new UserError(
    `Confluence shows no space with the key ${space}. Check the key, the address, and that the token's account can see it.`,
  );
}

export async function cloudApi(site: KyInstance, space: string): Promise<ConfluenceApi> {
  const spaces = await listAll<{ id: string }>(site, 'api/v2/spaces', { keys: space }).catch(undefinedIfMissing);
  const spaceId = spaces?.[0]?.id;
  if (!spaceId) throw noSuchSpace(space);

  const pages = 'api/v2/pages';
  const content = ({ title, storage }: PageDraft) => ({
    title,
    status: 'current',
    body: { representation: 'storage', value: storage },
  });

  return {
    read: (id, { withBody, status } = {}) =>
      site(`${pages}/${id}`, { searchParams: { 'body-format': withBody ? 'storage' : undefined, status } }).json(),
    readFolder: (id) => site(`api/v2/folders/${id}`).json(),
    titled: (title) => listAll(site, pages, { 'space-id': spaceId, title }),
    all: (status) => listAll(site, pages, { 'space-id': spaceId, limit: '250', ...(status && { status }) }),
    create: (draft, parentId) => site.post(pages, { json: { ...content(draft), spaceId, parentId } }).json(),
    update: (id, draft, version) => site.put(`${pages}/${id}`, { json: { ...content(draft), id, version } }),
    trash: (id) => site.delete(`${pages}/${id}`),
    property: async (id) => (await listAll<Property>(site, `${pages}/${id}/properties`, { key }))[0],
    setProperty: (id, value, current) => setProperty(site, `${pages}/${id}/properties`, current?.id, value, current),
  };
}

export async function dataCenterApi(site: KyInstance, spaceKey: string): Promise<ConfluenceApi> {
  const space = await site(`rest/api/space/${encodeURIComponent(spaceKey)}`).catch(undefinedIfMissing);
  if (!space) throw noSuchSpace(spaceKey);

  const pages = 'rest/api/content';
  const content = ({ title, storage }: PageDraft) => ({
    title,
    type: 'page',
    body: { storage: { value: storage, representation: 'storage' } },
  });

  return {
    read: (id, { withBody, status } = {}) =>
      site(`${pages}/${id}`, {
        searchParams: { expand: `version,history${withBody ? ',body.storage' : ''}`, status },
      }).json(),
    titled: (title) => listAll(site, pages, { type: 'page', spaceKey, title }),
    all: (status) => listAll(site, pages, { type: 'page', spaceKey, limit: '200', ...(status && { status }) }),
    create: (draft, id) =>
      site
        .post(pages, { json: { ...content(draft), space: { key: spaceKey }, ...(id && { ancestors: [{ id }] }) } })
        .json(),
    update: (id, draft, version) => site.put(`${pages}/${id}`, { json: { ...content(draft), version } }),
    trash: (id) => site.delete(`${pages}/${id}`),
    property: (id) => site(`${pages}/${id}/property/${key}`).json<Property>().catch(undefinedIfMissing),
    setProperty: (id, value, current) => setProperty(site, `${pages}/${id}/property`, key, value, current),
  };
}
