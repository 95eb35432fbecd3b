import { SessionFailure } from '../export/selection.ts';
import { UserError } from '../model/errors.ts';

/** The service said no, and changed nothing. */
export class Refusal extends UserError {
  readonly status: number;
  /** In the service's own words. */
  readonly detail: string;

  constructor(status: number, detail: string, message: string) {
    super(message);
    this.detail = detail;
    this.status = status;
  }
}

/** A request failed in a way that may pass. A write may have been applied, so look before repeating it. */
export class OutcomeUnknown extends UserError {}

/** Confluence has a page with this title, which we cannot see: as yet if it is new, or ever if it is restricted. */
export class TitleTaken extends OutcomeUnknown {}

/** A certificate is not trusted, or a proxy said no. Trying again would not help. */
export class ConnectionRefused extends UserError {}

/** The service wants no more requests for now. */
export class Throttled extends UserError {}

export function isRefusal(error: unknown, ...statuses: number[]): error is Refusal {
  return error instanceof Refusal && statuses.includes(error.status);
}

/** Whether the cause surely lies with one session. A 403 or a server's error may as well meet all of them. */
export function concernsOneSession(error: UserError): boolean {
  // A 500 is a refusal only when it says that the text cannot be stored.
  return error instanceof SessionFailure || error instanceof TitleTaken || isRefusal(error, 400, 413, 500);
}

/** Whether no other session can fare better. */
export function endsPush(error: UserError): boolean {
  return error instanceof Throttled || error instanceof ConnectionRefused || isRefusal(error, 401, 429);
}

/** For a look-up that an older server, or a token with fewer permissions, may refuse. */
export function undefinedIfUnavailable(error: unknown): undefined {
  if (isRefusal(error, 400, 403, 404)) return undefined;
  throw error;
}

export function undefinedIfMissing(error: unknown): undefined {
  if (isRefusal(error, 404)) return undefined;
  throw error;
}

const conflicts = {
  edited: 'was edited after the last push',
  foreign: 'has the title of this session but was not made by Threadpress',
  moreTurns: 'holds more turns than this copy of the session',
};

export function pushedMeanwhile(url: string): SessionFailure {
  return new SessionFailure(`${url} is being written by another push, so it was left alone. Push again afterwards.`);
}

export function conflict(kind: keyof typeof conflicts, url: string): SessionFailure {
  return new SessionFailure(`${url} ${conflicts[kind]}, so it was left alone. Add --force to overwrite it.`);
}
