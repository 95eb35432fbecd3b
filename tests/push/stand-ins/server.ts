// The stand-ins are written from the services' documented rules, and import nothing from src/.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

export class Rejection extends Error {
  constructor(status, message, code, headers = {}) {
    super(message);
    Object.assign(this, { status, code, headers, isMiss: status === 404 });
  }
}

/** Time that passes only by sleeping. */
export function fakeClock() {
  let time = Date.UTC(2026, 0, 1);
  return { now: () => time, sleep: async (milliseconds) => void (time += Math.ceil(milliseconds)) };
}

/**
 * Serves `handle` on loopback and logs every request. Set `fault` to a function of the request that may return
 * `{ applied, status, headers, body }` to answer in the service's place, or `{ applied, drop: true }` to hang up.
 */
export async function serve({ handle, errorBody, clock = Date }) {
  const standIn = { requests: [], fault: undefined };
  let notBefore = 0;

  const server = createServer(async (incoming, outgoing) => {
    const { pathname: path, searchParams: query } = new URL(incoming.url, 'http://stand-in');
    const { method, headers } = incoming;
    const isWrite = method !== 'GET' && !/\/(query|search)$/.test(path);
    const request = { method, path, query, headers, isWrite, bytes: await buffer(incoming), at: clock.now() };
    standIn.requests.push(request);

    const isEarly = request.at < notBefore;
    const fault = isEarly ? undefined : await standIn.fault?.(request);
    let answer = {};

    try {
      if (isEarly) throw new Rejection(429, 'Retried before Retry-After.', 'rate_limited');
      if (!fault || fault.applied) answer = { status: 200, body: handle(request) };
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      request.rejection = error;
      answer = { status: error.status, headers: error.headers, body: errorBody(error) };
    }

    if (fault?.drop) return incoming.socket.destroy();
    if (fault) answer = { body: errorBody({ status: fault.status, message: 'Simulated.' }), ...fault };

    const wait = answer.headers?.['retry-after'];
    if (wait) notBefore = /^\d+$/.test(wait) ? request.at + wait * 1000 : Date.parse(wait);

    const isPage = typeof answer.body === 'string';
    outgoing.writeHead(answer.body === undefined ? 204 : answer.status, {
      'content-type': isPage ? 'text/html' : 'application/json',
      ...answer.headers,
    });
    outgoing.end(isPage ? answer.body : JSON.stringify(answer.body));
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');

  return Object.assign(standIn, {
    url: `http://127.0.0.1:${server.address().port}`,
    writes: () => standIn.requests.filter((request) => request.isWrite),

    /** Requests that broke a rule, as opposed to those that asked for something that is not there. */
    faults: () =>
      standIn.requests.flatMap(({ path, rejection }) =>
        rejection && !rejection.isMiss ? [`${path}: ${rejection.message}`] : [],
      ),

    close() {
      server.closeAllConnections();
      server.close();
    },
  });
}

/** Calls the first of `routes`, keyed like `GET /pages/:id`, that fits. */
export function route(routes, { method, ...request }, path, body) {
  for (const [key, answer] of Object.entries(routes)) {
    const match = new RegExp(`^${key.replace(/:\w+/g, '([^/]+)')}$`).exec(`${method} ${path}`);
    if (match) return answer({ ...request, body }, ...match.slice(1));
  }
  throw new Rejection(404, `No such call: ${method} ${path}`, 'invalid_request_url');
}

export function parseBody({ bytes }, mostBytes) {
  if (bytes.length > mostBytes) throw new Rejection(413, 'Request body too large.', 'validation_error');

  try {
    return bytes.length > 0 ? JSON.parse(bytes) : {};
  } catch {
    throw new Rejection(400, 'Error parsing JSON body.', 'invalid_json');
  }
}

export function demand(condition, message) {
  if (!condition) throw new Rejection(400, message, 'validation_error');
}

export function demandKeys(object, required, optional = []) {
  demand(object && typeof object === 'object', `Expected an object with ${required}.`);
  for (const key of required) demand(key in object, `${key} should be defined.`);
  for (const key of Object.keys(object))
    demand([...required, ...optional].includes(key), `${key} should not be present.`);
}

/** A page of results, shorter than asked for, behind an opaque cursor. */
export function pageOf(items, cursor, asked) {
  const start = cursor ? Number(Buffer.from(cursor, 'base64url').toString().slice(3)) : 0;
  const end = start + Math.ceil(asked * 0.7);
  return {
    results: items.slice(start, end),
    next: end < items.length ? Buffer.from(`at:${end}`).toString('base64url') : null,
  };
}
