import { batchesOf, contentOf, countBlocks, type NotionBlock, toBlocks } from '../../export/writers/notion.ts';
import { jsonBytes } from '../../export/batches.ts';
import { pushedMeanwhile, undefinedIfMissing, undefinedIfUnavailable } from '../errors.ts';
import { idsByKey, keyIn, sessionKeyOf } from '../marker.ts';
import type { Connection, Page, Service } from '../service.ts';
import { append, childrenOf, connect, listAll, type NotionPage, titleOf } from './api.ts';
import { blockDigest, markerContent, markerOf, markerBlock } from './marker.ts';
import { findRows, idIn, keyColumn, rowProperties, tableAt, titleProperty } from './parent.ts';
import { inspect, readPage } from './update.ts';

export async function openNotion(
  parent: string,
  { environment, timing, force }: Connection,
): Promise<Service<NotionBlock>> {
  const rootId = idIn(parent);
  const { api, baseUrl } = connect(environment, timing);
  const table = await tableAt(api, rootId);

  // Search lags and misses pages, so a parent's children are listed, once for all sessions.
  const listings = new Map<string, Map<string, string>>();

  async function childPages(parentId: string): Promise<Map<string, string>> {
    const pages = (await childrenOf(api, parentId)).filter(({ block }) => block.type === 'child_page');
    return idsByKey(pages.map(({ id, block }) => ({ id, key: keyIn(contentOf(block).title ?? '') })));
  }

  /** Page ids by key, where a session's first parts are or else below the given page. */
  async function listed(sessionKey: string, parentId?: string): Promise<Map<string, string>> {
    const place = parentId ?? (table ? sessionKey : rootId);
    const ids =
      listings.get(place) ?? (await (table && !parentId ? findRows(api, table, sessionKey) : childPages(place)));

    listings.set(place, ids);
    return ids;
  }

  async function livePage(id: string | undefined): Promise<NotionPage | undefined> {
    const page = id ? await api<NotionPage>('get', `pages/${id}`).catch(undefinedIfMissing) : undefined;
    return page?.in_trash ? undefined : page;
  }

  return {
    address: `${baseUrl} ${rootId}`,
    convert: (blocks) => toBlocks(blocks),
    countBlocks,
    limits: [
      [countBlocks, 2000],
      [jsonBytes, 3_000_000],
    ],
    keys: async (sessionKey) => [...(await listed(sessionKey)).keys()],
    forget: () => listings.clear(),

    async find(page, savedId, parentId) {
      if (page.part > 1 && !parentId) return undefined;

      const remote =
        (await livePage(savedId)) ?? (await livePage((await listed(sessionKeyOf(page.key), parentId)).get(page.key)));
      return remote && inspect(api, remote, page.key, force, timing.clock);
    },

    async trashedSelections(key, savedId) {
      const filter = { property: 'object', value: 'page', in_trash: true };
      const search = listAll<NotionPage>((cursor) => api('post', 'search', { query: key, filter, ...cursor }));
      const found = ((await search.catch(undefinedIfUnavailable)) ?? []).filter((page) => keyIn(titleOf(page)) === key);
      const selections = [];

      for (const id of new Set([...found.map((page) => page.id), ...(savedId ? [savedId] : [])])) {
        selections.push((await readPage(api, id, key).catch(undefinedIfUnavailable))?.marker?.selection);
      }
      return selections;
    },

    requestsToCreate(page) {
      const { later } = planCreation(page);
      return later.length > 0 ? later.length + 2 : 1;
    },

    async create(page, parentId, created) {
      const { first, later, marker } = planCreation(page);
      const row = parentId ? undefined : table;

      const { id, url } = await api<NotionPage>('post', 'pages', {
        parent: row ? { data_source_id: row.id } : { page_id: parentId ?? rootId },
        properties: {
          ...(row && rowProperties(row, { ...page.columnValues, [keyColumn]: page.key })),
          ...titleProperty(row?.properties ?? {}, page.title),
        },
        children: first,
      });

      // Notion lets two pages have one title. If another push has made this page too, the first one stays.
      listings.clear();
      const firstId = (await listed(sessionKeyOf(page.key), parentId)).get(page.key) ?? id;
      if (firstId !== id) {
        await api('patch', `pages/${id}`, { in_trash: true });
        throw pushedMeanwhile((await livePage(firstId))?.url ?? page.title);
      }

      created(id);
      if (later.length === 0) return { id, url };

      const written = await childrenOf(api, id);
      const [record] = await childrenOf(api, written[0]?.id ?? id);

      let last = written.at(-1)?.id;
      for (const batch of later) last = await append(api, id, batch, last);
      await api('patch', `blocks/${record?.id}`, { code: markerContent(marker) });
      return { id, url };
    },
  };
}

/** The request that creates a page carries its marker, so no page of ours is ever without one. */
function planCreation(page: Page<NotionBlock>) {
  const marker = markerOf(page, page.units.map(blockDigest));
  const unfinished = { ...marker, entries: marker.entries.map((entry) => ({ ...entry, pending: true })) };

  const [first = [], ...later] = batchesOf([markerBlock(unfinished), ...page.units]);
  return { marker, later, first: later.length > 0 ? first : first.with(0, markerBlock(marker)) };
}
