import { randomUUID } from 'node:crypto';
import { checkChildren, checkContent, checkRichText, textOfBlocks } from './notion-rules.ts';
import { demand, demandKeys, pageOf, parseBody, Rejection, route, serve } from './server.ts';

const plainStyle = {
  bold: false,
  italic: false,
  strikethrough: false,
  underline: false,
  code: false,
  color: 'default',
};
const plain = (runs = []) => runs.map((run) => run.text.content).join('');

/** As Notion answers: defaults filled in, and neighbours of one style joined. */
function stored(runs) {
  const result = [];
  for (const { text, annotations } of runs) {
    const run = { type: 'text', text: { link: null, ...text }, annotations: { ...plainStyle, ...annotations } };
    const last = result.at(-1);
    const styleOf = (run) => JSON.stringify([run.annotations, run.text.link]);

    if (last && styleOf(last) === styleOf(run)) last.text.content += text.content;
    else result.push(run);
  }
  return result.map((run) => ({ ...run, plain_text: run.text.content }));
}

export async function startNotion({ clock = Date, blockLimit = Infinity, columns = {} } = {}) {
  const token = ['ntn', randomUUID().replaceAll('-', '')].join('_');
  const nodes = new Map();
  let blocksMade = 0;

  function add(type, { children = [], ...content }, parent, index = parent?.children.length) {
    const node = { id: randomUUID(), type, content, parent, children: [], trashed: false };
    nodes.set(node.id.replaceAll('-', ''), node);
    parent?.children.splice(index, 0, node);

    for (const child of children) add(child.type, child[child.type], node);
    return node;
  }

  const root = add('child_page', { properties: { title: { title: [] } } });
  const database = add('database', {});
  const schema = { Topic: 'title', ...columns };
  const source = add('data_source', {}, database);

  const isTrashed = (node) => Boolean(node) && (node.trashed || isTrashed(node.parent));
  const live = (node) => node.children.filter((child) => !child.trashed);
  const titleOf = (page) => plain(Object.values(page.content.properties).find((value) => value.title).title);

  function get(id, type) {
    const node = nodes.get(id?.replaceAll('-', ''));
    if (!node) throw new Rejection(404, `Could not find ${id}. Make sure that it is shared.`, 'object_not_found');
    if (type && node.type !== type) {
      throw Object.assign(new Rejection(400, `${id} is not a ${type}.`, 'validation_error'), { isMiss: true });
    }
    return node;
  }

  function writable(id, type) {
    const node = get(id, type);
    demand(!isTrashed(node), "Can't edit block that is archived.");
    return node;
  }

  function spend(children) {
    const count = checkChildren(children);
    if (blocksMade + count > blockLimit) throw new Rejection(403, 'Block limit reached.', 'restricted_resource');
    blocksMade += count;
  }

  function checkProperties(properties, parent) {
    for (const [name, value] of Object.entries(properties)) {
      const type = (parent === source ? schema : { title: 'title' })[name];
      demand(type, `${name} is not a property that exists.`);
      demandKeys(value, [type]);

      if (type === 'title' || type === 'rich_text') checkRichText(value[type]);
      if (type === 'select') demand(!value.select.name.includes(','), 'Commas are not allowed in options.');
    }
  }

  function shownBlock(node) {
    const { rich_text, cells } = node.content;
    const content =
      node.type === 'child_page'
        ? { title: titleOf(node) }
        : { color: 'default', ...node.content, rich_text: rich_text && stored(rich_text), cells: cells?.map(stored) };
    return { object: 'block', id: node.id, type: node.type, has_children: live(node).length > 0, [node.type]: content };
  }

  function shownPage(node) {
    const properties = Object.entries(node.content.properties).map(([name, value]) => [
      name,
      {
        type: Object.keys(value)[0],
        ...value,
        ...(value.title && { title: stored(value.title) }),
        ...(value.rich_text && { rich_text: stored(value.rich_text) }),
      },
    ]);
    const url = `https://notion.example/${node.id}`;
    return { object: 'page', id: node.id, url, in_trash: isTrashed(node), properties: Object.fromEntries(properties) };
  }

  function listing(items, cursor, size, show) {
    demand(size <= 100, 'page_size should be ≤ 100.');
    const { results, next } = pageOf(items, cursor, size);
    return { object: 'list', results: results.map(show), next_cursor: next, has_more: next !== null };
  }

  function matches(page, filter) {
    if (filter.or) return filter.or.map((one) => matches(page, one)).includes(true);

    const type = schema[filter.property];
    demandKeys(filter, ['property', type]);
    const text = plain(page.content.properties[filter.property]?.[type]);
    return 'equals' in filter[type] ? text === filter[type].equals : text.includes(filter[type].contains);
  }

  const routes = {
    'GET /v1/pages/:id': (_, id) => shownPage(get(id, 'child_page')),
    'GET /v1/databases/:id': (_, id) => ({
      id: get(id, 'database').id,
      data_sources: [{ id: source.id, name: 'All' }],
    }),

    'GET /v1/data_sources/:id': (_, id) => ({
      id: get(id, 'data_source').id,
      properties: Object.fromEntries(Object.entries(schema).map(([name, type]) => [name, { type }])),
    }),

    'POST /v1/data_sources/:id/query': ({ body }, id) => {
      demandKeys(body, ['filter'], ['sorts', 'start_cursor', 'page_size', 'is_archived']);
      const rows = live(get(id, 'data_source')).filter(
        (page) => matches(page, body.filter) && !page.archived === !body.is_archived,
      );
      return listing(rows, body.start_cursor, body.page_size ?? 100, shownPage);
    },

    'POST /v1/search': ({ body }) => {
      demandKeys(body, ['query', 'filter'], ['start_cursor']);
      demandKeys(body.filter, ['property', 'value'], ['in_trash']);
      const pages = [...nodes.values()].filter(
        (node) => node.type === 'child_page' && titleOf(node).includes(body.query),
      );
      return listing(
        pages.filter((page) => isTrashed(page) === Boolean(body.filter.in_trash)),
        body.start_cursor,
        100,
        shownPage,
      );
    },

    'POST /v1/pages': ({ body }) => {
      demandKeys(body, ['parent', 'properties'], ['children']);
      const { page_id, data_source_id } = body.parent;
      const parent = page_id ? writable(page_id, 'child_page') : writable(data_source_id, 'data_source');

      checkProperties(body.properties, parent);
      spend(body.children ?? []);
      return shownPage(add('child_page', { properties: body.properties, children: body.children }, parent));
    },

    'PATCH /v1/pages/:id': ({ body }, id) => {
      demandKeys(body, [], ['properties', 'in_trash']);
      const page = writable(id, 'child_page');
      checkProperties(body.properties ?? {}, page.parent);

      Object.assign(page.content.properties, body.properties);
      page.trashed = body.in_trash ?? false;
      return shownPage(page);
    },

    'GET /v1/blocks/:id/children': ({ query }, id) =>
      listing(live(get(id)), query.get('start_cursor'), Number(query.get('page_size') ?? 100), shownBlock),

    'PATCH /v1/blocks/:id/children': ({ body }, id) => {
      demandKeys(body, ['children'], ['position']);
      const parent = writable(id);
      const { type = 'end', after_block } = body.position ?? {};
      const after = after_block && parent.children.indexOf(writable(after_block.id)) + 1;
      const index = { start: 0, end: parent.children.length, after_block: after || undefined }[type];

      demand(index !== undefined, 'position is not valid.');
      spend(body.children);
      return {
        results: body.children.map((block, at) => shownBlock(add(block.type, block[block.type], parent, index + at))),
      };
    },

    'PATCH /v1/blocks/:id': ({ body }, id) => {
      const node = writable(id);
      demandKeys(body, [node.type]);
      checkContent(node.type, body[node.type]);
      return shownBlock(Object.assign(node, { content: body[node.type] }));
    },

    'DELETE /v1/blocks/:id': (_, id) => shownBlock(Object.assign(writable(id), { trashed: true })),
  };

  const standIn = await serve({
    clock,
    errorBody: ({ status, code = 'service_unavailable', message }) => ({ object: 'error', status, code, message }),

    handle(request) {
      const { authorization, 'notion-version': version } = request.headers;
      if (authorization !== `Bearer ${token}`) throw new Rejection(401, 'API token is invalid.', 'unauthorized');
      if (version !== '2026-03-11') throw new Rejection(400, 'Notion-Version is missing.', 'missing_version');

      if (standIn.requests.at(-181)?.at > request.at - 60_000) {
        throw new Rejection(429, 'Rate limited.', 'rate_limited', { 'retry-after': '60' });
      }
      return route(routes, request, request.path, parseBody(request, 500_000));
    },
  });

  const contentOf = (node) => live(node).filter((child) => child.type !== 'child_page');
  const tree = (node) => ({ type: node.type, [node.type]: { ...node.content, children: contentOf(node).map(tree) } });
  const words = (text) => (text ? [{ text: { content: text } }] : []);

  /** A page as a person sees it, with what a person can do to it. */
  const handleOf = (node) => ({
    node,
    title: titleOf(node),
    parentId: node.parent.id,
    id: node.id,
    text: textOfBlocks(contentOf(node).slice(1).map(tree)),
    edit: (text) => add('paragraph', { rich_text: words(text) }, node, 3),
    rename: (title) => (Object.values(node.content.properties).find((value) => value.title).title = words(title)),
    trash: () => (node.trashed = true),
    purge: () => (node.trashed = nodes.delete(node.id.replaceAll('-', ''))),
    archive: () => (node.archived = true),
  });

  return Object.assign(standIn, {
    token,
    rootId: root.id,
    databaseId: database.id,
    environment: { NOTION_TOKEN: token, NOTION_API_URL: standIn.url },
    pages: () =>
      [...nodes.values()].filter((node) => node.type === 'child_page' && node.parent && !isTrashed(node)).map(handleOf),

    addStranger(title, text) {
      const children = ['Agenda', text].map((line) => ({ type: 'paragraph', paragraph: { rich_text: words(line) } }));
      add('child_page', { properties: { title: { title: words(title) } }, children }, root);
    },
  });
}
