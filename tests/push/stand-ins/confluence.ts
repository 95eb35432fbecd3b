import { randomUUID } from 'node:crypto';
import { demand, demandKeys, pageOf, parseBody, Rejection, route, serve } from './server.ts';
import { readStorage } from './storage-rules.ts';

const space = { id: '98304', key: 'ENG' };
const cloudId = 'c10d-1d';
const email = 'pusher@example.com';

/** `kind` is `cloud`, `scoped`, `dataCenter` or `oldDataCenter`. */
export async function startConfluence({ kind = 'cloud', clock = Date, nextOrigin = '' } = {}) {
  const token = randomUUID();
  const isCloud = kind === 'cloud' || kind === 'scoped';
  const edition = isCloud ? 'cloud' : 'dataCenter';
  const context = isCloud ? '/wiki' : '/confluence';
  const pages = new Map();

  // Ids are past 2^53, so that a client that reads them as numbers goes wrong.
  let lastId = 9_007_199_254_740_993n;
  const newId = () => String((lastId += 2n));

  // Each version is written a minute after the last.
  let minutes = 0;
  const timed = (version) => ({ ...version, time: new Date(Date.UTC(2026, 0, 1, 0, minutes++)).toISOString() });
  const folder = { id: newId(), status: 'current' };

  function add(title, body, parentId) {
    const version = timed({ number: 1, message: '' });
    const page = { id: newId(), title, body, parentId, status: 'current', version, created: version.time };
    pages.set(page.id, Object.assign(page, { properties: new Map(), labels: [], hiddenFor: standIn.lag ?? 0 }));
    return page;
  }

  const isVisible = (page) => page.hiddenFor-- <= 0;
  const taken = () => [...pages.values()].filter((page) => page.status !== 'trashed');
  const missing = (what) => new Rejection(404, `No ${what} found, or no permission to see it.`);

  function get(id, status) {
    const page = pages.get(id);
    if (!page || !isVisible(page) || (page.status === 'trashed' && !isCloud && status !== 'trashed'))
      throw missing('page');
    return page;
  }

  function checked(title, body, self) {
    demandKeys(isCloud ? body : body?.storage, ['representation', 'value']);
    const { representation, value } = isCloud ? body : body.storage;

    demand(representation === 'storage', 'Unknown representation.');
    demand(title.trim() && title.length <= 255 && title.isWellFormed(), 'The title is not valid.');
    const isClash = (page) => page !== self && page.title.toLowerCase() === title.toLowerCase();
    demand(!taken().some(isClash), 'A page with this title already exists in the space.');

    if (kind === 'oldDataCenter') {
      if (/[\u{10000}-\u{10ffff}]/u.test(title + value)) throw new Rejection(500, 'Incorrect string value.');
      demand(!value.includes(']]><![CDATA['), 'Error parsing xhtml.');
    }

    readStorage(value, edition);
    return value.replace(/<!\[CDATA\[[^]*?\]\]>|<ac:structured-macro /g, (match) =>
      match.startsWith('<!') ? match : `${match}ac:macro-id="${randomUUID()}" `,
    );
  }

  function checkVersion(given, current) {
    if (given?.number !== current.number + 1) throw new Rejection(409, 'Version must be incremented on update.');
    demand((given.message ?? '').length <= 255, 'The version message is too long.');
  }

  function shown({ id, title, status, version: { time, ...version }, body, created }, query) {
    const asked = query?.get(isCloud ? 'body-format' : 'expand') ?? '';
    const withVersion = isCloud || !query || asked.includes('version');
    return {
      id,
      title,
      status,
      ...(withVersion && { version: { ...version, [isCloud ? 'createdAt' : 'when']: time } }),
      ...(isCloud ? { createdAt: created } : asked.includes('history') && { history: { createdDate: created } }),
      ...(asked.includes('storage') && { body: { storage: { value: body } } }),
    };
  }

  function listing(items, { path, query }) {
    demand(Number(query.get('limit')) <= 250, 'limit is too high.');
    const cursor = isCloud ? 'cursor' : 'start';
    const { results, next } = pageOf(items, query.get(cursor), Math.min(3, Number(query.get('limit') ?? 25)));
    return { results, _links: next ? { next: `${nextOrigin}${path}?${cursor}=${next}` } : {} };
  }

  function find(request, isWanted) {
    if (request.query.get('status') === 'trashed') {
      const trashed = [...pages.values()].filter((page) => page.status === 'trashed');
      return listing(
        trashed.map((page) => shown(page, request.query)),
        request,
      );
    }

    const title = request.query.get('title');
    const found = taken().filter((page) => isWanted(page) && (!title || page.title === title) && isVisible(page));
    const searchable = found.filter((page) => isCloud || page.status === 'current');
    return listing(
      searchable.map((page) => shown(page, request.query)),
      request,
    );
  }

  function create({ title, body }, parentId) {
    if (parentId && !(isCloud && parentId === folder.id)) get(parentId);
    return shown(add(title, checked(title, body), parentId));
  }

  function update(id, { title, body, version }) {
    const page = get(id);
    demand(page.status === 'current', 'The page is archived or trashed.');
    checkVersion(version, page.version);
    return shown(Object.assign(page, { body: checked(title, body, page), title, version: timed(version) }));
  }

  function setProperty(id, body, isKnown) {
    demandKeys(body, isKnown ? ['key', 'value', 'version'] : ['key', 'value']);
    demand(JSON.stringify(body.value).length <= 32_768, 'The property is too long.');
    const { properties } = get(id);
    const current = properties.get(body.key);

    if (isKnown && !(current && isKnown(current))) throw missing('property');
    if (isKnown) checkVersion(body.version, current.version);
    else demand(!current, 'The page has a property with this key.');

    properties.set(body.key, { id: current?.id ?? newId(), version: { number: 1 }, ...body });
    return properties.get(body.key);
  }

  const trash = (_, id) => void (get(id).status = 'trashed');
  const read = ({ query }, id) => shown(get(id, query.get('status')), query);

  const labels = {
    'POST /rest/api/content/:id/label': ({ body }, id) => {
      for (const { prefix, name } of body) demand(prefix === 'global' && /^[a-z0-9_-]+$/.test(name), 'Invalid label.');
      return (get(id).labels = body.map(({ name }) => name));
    },
  };

  const cloudRoutes = {
    'GET /api/v2/spaces': (request) => listing(request.query.get('keys') === space.key ? [space] : [], request),
    'GET /api/v2/pages': (request) => find(request, () => request.query.get('space-id') === space.id),
    'GET /api/v2/pages/:id': read,
    'GET /api/v2/folders/:id': (_, id) => (id === folder.id ? folder : fail(missing('folder'))),
    'DELETE /api/v2/pages/:id': trash,

    'POST /api/v2/pages': ({ body }) => {
      demandKeys(body, ['spaceId', 'status', 'title', 'body'], ['parentId']);
      demand(/^\d+$/.test(body.spaceId), 'spaceId should be an id.');
      if (body.spaceId !== space.id) throw missing('space');
      return create(body, body.parentId);
    },

    'PUT /api/v2/pages/:id': ({ body }, id) => {
      demandKeys(body, ['id', 'status', 'title', 'body', 'version']);
      return update(id, body);
    },

    'GET /api/v2/pages/:id/properties': (request, id) =>
      listing(
        [...get(id).properties.values()].filter(({ key }) => key === request.query.get('key')),
        request,
      ),
    'POST /api/v2/pages/:id/properties': ({ body }, id) => setProperty(id, body),
    'PUT /api/v2/pages/:id/properties/:name': ({ body }, id, name) =>
      setProperty(id, body, (known) => known.id === name),
  };

  const fail = (error) => {
    throw error;
  };

  const dataCenterRoutes = {
    'GET /rest/api/space/:key': (_, key) => (key === space.key ? space : fail(missing('space'))),
    'GET /rest/api/content': (request) => find(request, () => request.query.get('spaceKey') === space.key),
    'GET /rest/api/content/:id': read,
    'DELETE /rest/api/content/:id': trash,

    'POST /rest/api/content': ({ body }) => {
      demandKeys(body, ['type', 'title', 'space', 'body'], ['ancestors']);
      if (body.space.key !== space.key) throw missing('space');
      return create(body, body.ancestors?.[0].id);
    },

    'PUT /rest/api/content/:id': ({ body }, id) => {
      demandKeys(body, ['type', 'title', 'body', 'version']);
      return update(id, body);
    },

    'GET /rest/api/content/:id/property/:key': (_, id, key) => get(id).properties.get(key) ?? fail(missing('property')),
    'POST /rest/api/content/:id/property': ({ body }, id) => setProperty(id, body),
    'PUT /rest/api/content/:id/property/:key': ({ body }, id, key) =>
      setProperty(id, body, (known) => known.key === key),
  };

  const standIn = await serve({
    clock,
    errorBody: ({ status, message }) =>
      isCloud ? { errors: [{ status, code: 'ERROR', title: message, detail: null }] } : { statusCode: status, message },

    handle(request) {
      if (isCloud && request.path === '/_edge/tenant_info') return { cloudId };

      const prefix = kind === 'scoped' ? `/ex/confluence/${cloudId}/wiki` : context;
      const expected = isCloud ? `Basic ${btoa(`${email}:${token}`)}` : `Bearer ${token}`;
      const isWrongHost = kind === 'scoped' && !request.path.startsWith(prefix);
      if (request.headers.authorization !== expected || isWrongHost) throw new Rejection(401, 'Unauthorized');
      if (!request.path.startsWith(prefix)) throw missing('path');

      const routes = { ...labels, ...(isCloud ? cloudRoutes : dataCenterRoutes) };
      return route(routes, request, request.path.slice(prefix.length), parseBody(request, 5_000_000));
    },
  });

  const root = add('Agent sessions', '');
  const byHand = (page, change) =>
    Object.assign(page, change, { version: timed({ number: page.version.number + 1, message: '' }) });

  /** A page as a person sees it, with what a person can do to it. */
  const handleOf = (page) => ({
    ...page,
    text: readStorage(page.body.replace(/\n<p><sub>.*?<\/sub><\/p>/, ''), edition).text,
    edit: (text) => byHand(page, { body: `${page.body}<p>${text}</p>` }),
    rename: (title) => byHand(page, { title }),
    deleteOldVersion: () => (page.version = { ...page.version, number: page.version.number - 1 }),
    purge: () => pages.delete(page.id),
    moveToTop: () => (page.parentId = undefined),
    restrict: () => (page.hiddenFor = Infinity),
    trash: () => (page.status = 'trashed'),
    archive: () => (page.status = 'archived'),
  });

  return Object.assign(standIn, {
    token,
    rootId: root.id,
    folderId: folder.id,
    /** How many looks a new page is missing from. */
    lag: 0,
    settings: {
      url: standIn.url + (isCloud ? '' : context),
      space: space.key,
      parent: root.id,
      scoped: kind === 'scoped',
    },
    environment: {
      CONFLUENCE_TOKEN: token,
      CONFLUENCE_GATEWAY_URL: standIn.url,
      ...(isCloud && { CONFLUENCE_EMAIL: email }),
    },
    pages: () =>
      taken()
        .filter((page) => page !== root)
        .map(handleOf),
    addStranger: (title, text) => add(title, `<p>${text}</p>`, root.id),
  });
}
