import { Client } from '@notionhq/client';
import { contentOf, type NotionBlock, notionVersion } from '../../export/writers/notion.ts';
import { type Environment, serviceAddress, tokenFrom } from '../settings.ts';
import { type Timing, transportFor } from '../transport.ts';

/** Typed by us, since the SDK's own block types cannot describe a block that is built from a table. */
export type NotionApi = <Answer extends object>(
  method: 'get' | 'post' | 'patch' | 'delete',
  path: string,
  body?: Record<string, unknown>,
) => Promise<Answer>;

interface PaginatedList<Item> {
  results: Item[];
  next_cursor: string | null;
}

export interface RemoteBlock {
  id: string;
  hasChildren: boolean;
  block: NotionBlock;
}

type PlainRun = { plain_text: string };

export interface NotionPage {
  id: string;
  url: string;
  in_trash: boolean;
  properties: Record<string, { type: string; title?: PlainRun[]; rich_text?: PlainRun[] }>;
}

const rules = {
  service: 'Notion',
  perSecond: 3,
  permanentError: 'public_api_request_blocked',
  advice: {
    401: 'The token is wrong, expired or revoked. Copy it from the integration into NOTION_TOKEN.',
    403: 'Let the integration read, update and insert content. A Free workspace may have used up its 1,000 blocks.',
    404: 'Share the page with the integration: open it, then choose ••• > Connections.',
    429: "Notion has blocked this integration's requests. Ask its support why.",
    other: 'Try --detail no-output, or export the session as Markdown and import that.',
  },
};

export function connect(environment: Environment, timing: Timing): { api: NotionApi; baseUrl: string } {
  const auth = tokenFrom(environment, 'NOTION_TOKEN', 'docs/notion.md');
  const baseUrl = serviceAddress(environment.NOTION_API_URL || 'https://api.notion.com', 'NOTION_API_URL');
  const send = transportFor({ ...rules, secrets: [auth] }, timing, environment);

  const client = new Client({
    auth,
    baseUrl,
    notionVersion,
    // The transport times each request itself, and may wait for minutes between tries.
    retry: false,
    timeoutMs: 2 ** 31 - 1,
    fetch: (url, { method = 'GET', headers = {}, body } = {}) =>
      send(url, { method, headers, ...(typeof body === 'string' && { body }) }),
  });

  return { baseUrl, api: (method, path, body) => client.request({ method, path, ...(body && { body }) }) };
}

export async function listAll<Item>(
  list: (cursor: { start_cursor?: string }) => Promise<PaginatedList<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];

  for (let cursor = {}; ;) {
    const { results, next_cursor } = await list(cursor);
    items.push(...results);

    if (!next_cursor) return items;
    cursor = { start_cursor: next_cursor };
  }
}

export async function childrenOf(api: NotionApi, id: string): Promise<RemoteBlock[]> {
  const blocks = await listAll<NotionBlock>((cursor) =>
    api('get', `blocks/${id}/children?${new URLSearchParams({ page_size: '100', ...cursor })}`),
  );
  return blocks.map((block) => ({ id: String(block.id), hasChildren: Boolean(block.has_children), block }));
}

/** A listing shows one level. This reads the levels below it too, a request for each block that has any. */
export async function withChildren(api: NotionApi, { id, hasChildren, block }: RemoteBlock): Promise<NotionBlock> {
  const children: NotionBlock[] = [];
  for (const child of hasChildren ? await childrenOf(api, id) : []) children.push(await withChildren(api, child));
  return { ...block, [block.type]: { ...contentOf(block), children } };
}

/** Returns the id of the last block added. */
export async function append(api: NotionApi, id: string, children: NotionBlock[], after?: string): Promise<string> {
  const position = after ? { type: 'after_block', after_block: { id: after } } : { type: 'start' };
  const { results } = await api<PaginatedList<{ id: string }>>('patch', `blocks/${id}/children`, {
    children,
    position,
  });
  return results[children.length - 1]?.id ?? '';
}

export function plainText(runs: PlainRun[] = []): string {
  return runs.map((run) => run.plain_text).join('');
}

export function titleOf(page: NotionPage): string {
  return plainText(Object.values(page.properties).find(({ type }) => type === 'title')?.title);
}
