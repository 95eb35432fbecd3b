import { setTimeout } from 'node:timers/promises';
import { isObject, parseJson } from '../formats/json-lines.ts';
import { codeOf, messageOf, UserError } from '../model/errors.ts';
import { clipped, oneLine } from '../model/text.ts';
import { ConnectionRefused, Refusal, Throttled, OutcomeUnknown } from './errors.ts';
import { type Environment, fetchFor } from './settings.ts';

export interface Clock {
  now(): number;
  sleep(milliseconds: number): Promise<unknown>;
}

export const systemClock: Clock = { now: Date.now, sleep: setTimeout };

/** How a push passes time, and tells of it. */
export interface Timing {
  clock: Clock;
  /** After each answered request. */
  onRequest(): void;
  /** Before a wait that the service, or a failure, caused. */
  onWait(seconds: number): void;
}

interface Rules {
  service: string;
  perSecond: number;
  /** Taken out of whatever the service says, in case it quotes a header. */
  secrets: string[];
  /** Words that mark a failure as lasting, though its status says that it may pass. */
  permanentError: string;
  /** What to do about a refusal, by its status. */
  advice: Record<number, string> & { other: string };
}

export type Send = (url: string, init: { method: string; headers: HeadersInit; body?: string }) => Promise<Response>;

const most = { tries: 5, rateLimits: 12, waitSeconds: 900, requestSeconds: 120 };

// Three a second is exactly Notion's budget, which would leave nothing for a push that follows at once.
const longSecond = 1050;

/** By an error's code and message. */
const lastingFailures: [pattern: RegExp, advice: string][] = [
  [
    /^\w*(CERT|UNABLE_TO_VERIFY|INVALID_CA)/,
    'Its certificate is not trusted. If your company has its own authority, name that certificate in NODE_EXTRA_CA_CERTS.',
  ],
  [/Proxy response \(40[37]\)/, 'Check the user name and password in HTTPS_PROXY, or add this host to NO_PROXY.'],
];

export function backOff(failures: number): number {
  return Math.min(60_000, 1000 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/**
 * The `fetch` under both services' clients, whose own retries neither pace, nor wait past a minute, nor know which
 * writes are safe to repeat. It follows no redirect, and resolves only to a success with a JSON or empty body.
 */
export function transportFor(
  { service, perSecond, secrets, permanentError, advice }: Rules,
  timing: Timing,
  environment: Environment,
): Send {
  const fetch = fetchFor(environment);
  const { clock, onRequest, onWait } = timing;
  const answeredAt: number[] = [];
  let notBefore = 0;

  const safeToPrint = (text: string) =>
    clipped(oneLine(secrets.reduce((rest, secret) => rest.replaceAll(secret, '…'), text)), 300);

  async function waitForRateLimit(): Promise<void> {
    const seconds = Math.ceil((notBefore - clock.now()) / 1000);
    if (seconds > most.waitSeconds) {
      throw new Throttled(`${service} asks for a pause of ${Math.ceil(seconds / 60)} minutes. Push again after that.`);
    }
    if (seconds > 0) onWait(seconds);

    const oldest = answeredAt.length < perSecond ? -Infinity : (answeredAt.shift() ?? 0);
    const start = Math.max(notBefore, oldest + longSecond);
    while (clock.now() < start) await clock.sleep(start - clock.now());
  }

  async function exchange(...[url, init]: Parameters<Send>) {
    await waitForRateLimit();

    try {
      const signal = AbortSignal.timeout(most.requestSeconds * 1000);
      const response = await fetch(url, { ...init, redirect: 'manual', signal });
      return { status: response.status, headers: response.headers, text: await response.text() };
    } catch (error) {
      let cause = error;
      while (cause instanceof Error && cause.cause) cause = cause.cause;

      const text = messageOf(cause) || (codeOf(cause) ?? '');
      const advice = lastingFailures.find(([pattern]) => pattern.test(`${codeOf(cause)} ${text}`))?.[1];
      if (advice) throw new ConnectionRefused(`Cannot reach ${new URL(url).origin} (${safeToPrint(text)}). ${advice}`);
      return { status: 0, headers: new Headers(), text };
    } finally {
      answeredAt.push(clock.now());
      onRequest();
    }
  }

  return async (url, init) => {
    for (let failures = 0; ; failures += 1) {
      const { status, headers, text } = await exchange(url, init);
      const body = parseJson(text);
      const { origin } = new URL(url);

      if (status >= 200 && status < 300) {
        if (body !== undefined || !text) return new Response(text || '{}');
        throw new UserError(`${origin} answered with a web page, not with ${service}'s API. Check the address.`);
      }
      if (status >= 300 && status < 400) {
        const target = safeToPrint(URL.parse(headers.get('location') ?? '', url)?.origin ?? origin);
        throw new UserError(
          `${origin} redirects to a page on ${target}, and tokens follow no redirect. Check the address and the token.`,
        );
      }

      const detail = safeToPrint(detailOf(body) ?? `HTTP ${status}, with no explanation`);
      const isLimited = status === 429 || status === 529;
      const mayPass = isLimited || status === 0 || status === 409 || status >= 500;
      if (status === 403 && body === undefined) throw new Refusal(status, detail, blocked(service, init.body));
      if (!mayPass || text.includes(permanentError)) {
        throw new Refusal(status, detail, `${service} refused (${detail}). ${advice[status] ?? advice.other}`);
      }

      notBefore = retryTime(headers.get('retry-after'), clock.now()) ?? clock.now() + backOff(failures);
      if (isLimited ? failures < most.rateLimits : init.method === 'GET' && failures + 1 < most.tries) continue;

      const message =
        status === 0
          ? `Cannot reach ${origin} (${safeToPrint(text)}). Check the address and the network, then push again.`
          : `${service} keeps failing (${detail}). Push again later: it goes on where it stopped.`;
      if (isLimited) throw new Throttled(message);
      throw init.method === 'GET' ? new UserError(message) : new OutcomeUnknown(message);
    }
  };
}

/** The services refuse in JSON, so any other 403 comes from something in front of them. */
function blocked(service: string, sent: string | undefined): string {
  const advice = sent
    ? 'Commands or code in a session can look like an attack. Try --detail conversation, or export it and paste that.'
    : 'Check that this network may reach it: it may need a VPN.';
  return `A firewall or proxy in front of ${service} seems to have blocked the request (HTTP 403). ${advice}`;
}

/** `Retry-After` is seconds or a date. */
function retryTime(header: string | null, now: number): number | undefined {
  const time = /^\d+$/.test(header ?? '') ? now + Number(header) * 1000 : Date.parse(header ?? '');
  return Number.isNaN(time) ? undefined : time;
}

/** From the error bodies of Notion and Data Center, or of Confluence Cloud. */
function detailOf(body: unknown): string | undefined {
  if (!isObject(body)) return undefined;

  const error: unknown = Array.isArray(body.errors) ? body.errors[0] : body;
  const words = isObject(error) ? [error.message, error.title, error.detail] : [];
  return words.filter((word) => typeof word === 'string').join(': ') || undefined;
}
