import { richText } from '../../export/writers/notion.ts';
import { UsageError, UserError } from '../../model/errors.ts';
import { clipped, oneLine } from '../../model/text.ts';
import { isRefusal, undefinedIfUnavailable } from '../errors.ts';
import { idsByKey, keyIn } from '../marker.ts';
import type { Columns } from '../service.ts';
import { type NotionApi, listAll, plainText, type NotionPage, titleOf } from './api.ts';

/** A database's data source. Its properties are its columns. */
export type Table = Pick<NotionPage, 'id' | 'properties'>;

/** A page's or database's id, from itself or from a link to it. */
export function idIn(link: string): string {
  const path = URL.parse(link)?.pathname ?? link.trim();
  const id = /[\da-f]{32}$/i.exec(path.replace(/-|\/$/g, ''))?.[0];
  if (!id) throw new UsageError('--parent must be the link or the id of a Notion page or database.');
  return id.toLowerCase();
}

/** Undefined if the parent is a page. An id does not say what it names, so each kind is asked for in turn. */
export async function tableAt(api: NotionApi, id: string): Promise<Table | undefined> {
  const look = <Answer extends object>(path: string) =>
    api<Answer & { in_trash?: boolean }>('get', path).then(
      (answer) => {
        if (answer.in_trash) throw new UserError("The parent is in Notion's trash. Restore it, or name another.");
        return answer;
      },
      (error) => (isRefusal(error, 400, 404) ? undefined : Promise.reject(error)),
    );

  if (await look(`pages/${id}`)) return undefined;

  const sources = (await look<{ data_sources: { id: string; name: string }[] }>(`databases/${id}`))?.data_sources ?? [];
  if (sources.length > 1) {
    const choices = sources.map((source) => `${source.id} (${oneLine(source.name)})`).join(', ');
    throw new UserError(`That database has several data sources. Give one as --parent: ${choices}.`);
  }

  const source = await look<Table>(`data_sources/${sources[0]?.id ?? id}`);
  if (!source) {
    throw new UserError(
      `Notion shows no page or database ${id}. Share it with the integration: open it, then choose ••• > Connections.`,
    );
  }
  return source;
}

export const keyColumn = 'Threadpress';

/** A database's title column may have any name. */
function titleColumn(properties: Table['properties']): string {
  return Object.entries(properties).find(([, { type }]) => type === 'title')?.[0] ?? 'title';
}

export function titleProperty(properties: Table['properties'], title: string): Record<string, unknown> {
  return { [titleColumn(properties)]: { title: richText(title) } };
}

/** The ids of one session's rows, by key. */
export async function findRows(api: NotionApi, table: Table, sessionKey: string): Promise<Map<string, string>> {
  const byTitle = { property: titleColumn(table.properties), title: { contains: `[${sessionKey}` } };
  const byKey =
    table.properties[keyColumn]?.type === 'rich_text'
      ? [{ property: keyColumn, rich_text: { contains: sessionKey } }]
      : [];

  const filter = { or: [byTitle, ...byKey] };
  const sorts = [{ timestamp: 'created_time', direction: 'ascending' }];
  const query = (scope: object) =>
    listAll<NotionPage>((cursor) =>
      api('post', `data_sources/${table.id}/query`, { filter, sorts, ...scope, ...cursor }),
    );

  // A query returns either the archived rows or the others.
  const rows = [...(await query({})), ...((await query({ is_archived: true }).catch(undefinedIfUnavailable)) ?? [])];

  const keysOf = (row: NotionPage) => [keyIn(titleOf(row)), plainText(row.properties[keyColumn]?.rich_text)];
  return idsByKey(rows.flatMap((row) => keysOf(row).map((key) => ({ id: row.id, key }))));
}

// A select's options may hold no comma.
const option = (value: string) => ({ name: clipped(value.replaceAll(',', ' '), 99) });

const converters = new Map<string, (value: string) => unknown>([
  ['rich_text', (value) => richText(clipped(value, 2000))],
  ['select', option],
  ['multi_select', (value) => [option(value)]],
  ['date', (value) => (/^\d{4}-\d\d-\d\dT/.test(value) ? { start: value } : undefined)],
  ['url', (value) => (/^https?:/.test(value) ? value : undefined)],
]);

/** Values for those of our columns that the table has. */
export function rowProperties({ properties }: Table, columns: Columns): Record<string, unknown> {
  const values = Object.entries(columns).flatMap(([name, value]) => {
    const type = properties[name]?.type ?? '';
    const written = value && oneLine(value) && converters.get(type)?.(oneLine(value));
    return written ? [[name, { [type]: written }]] : [];
  });
  return Object.fromEntries(values);
}
