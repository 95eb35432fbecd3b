import type { Dispatcher } from 'undici';
import { UsageError, UserError } from '../model/errors.ts';

export type Environment = Record<string, string | undefined>;

/** No message here quotes the value. */
export function tokenFrom(environment: Environment, name: string, guide: string): string {
  const token = environment[name]?.trim();
  if (!token) throw new UserError(`Set ${name} in the environment. ${guide} says how to get a token.`);
  if (/[^!-~]/.test(token)) throw new UserError(`${name} holds a space or another stray character. Copy it again.`);
  return token;
}

/** An address that a token may be sent to, with no slash at its end. */
export function serviceAddress(text: string, name: string): string {
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol)) throw new UsageError(`${name} must be an address with https://.`);
  if (url.username || url.password) throw new UsageError(`${name} must not hold a user name or password.`);

  if (url.protocol === 'http:' && !['localhost', '127.0.0.1', '[::1]'].includes(url.hostname)) {
    throw new UsageError(`${name} must use https://, or the token would cross the network unencrypted.`);
  }
  return url.origin + url.pathname.replace(/\/$/, '');
}

/**
 * A `fetch` that goes through HTTPS_PROXY, except to the hosts in NO_PROXY. Plain HTTP is allowed only on loopback, and
 * is never proxied, as the proxy could read the token.
 */
export function fetchFor(environment: Environment): (url: string, init: RequestInit) => Promise<Response> {
  const proxy = (environment.https_proxy || environment.HTTPS_PROXY)?.trim();
  if (!proxy) return fetch;

  const httpsProxy = proxy.includes('://') ? proxy : `http://${proxy}`;
  if (!URL.canParse(httpsProxy))
    throw new UsageError('HTTPS_PROXY must be an address such as http://proxy.example.com:3128.');

  const noProxy = environment.no_proxy || environment.NO_PROXY || '';
  let dispatcher: Dispatcher | undefined;

  return async (url, init) => {
    if (!url.startsWith('https:')) return fetch(url, init);

    // Once bundled, a CommonJS package has only its default export, whose declared type is incomplete.
    const undici = (await import('undici')).default as unknown as typeof import('undici');
    dispatcher ??= new undici.EnvHttpProxyAgent({ httpProxy: '', httpsProxy, noProxy });

    // The package declares its own copies of the standard types.
    return undici.fetch(url, { ...(init as object), dispatcher }) as unknown as Response;
  };
}
