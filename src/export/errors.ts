import { UserError } from '../model/errors.ts';

/** One session cannot be exported or pushed. The others still can. */
export class SessionFailure extends UserError {}
