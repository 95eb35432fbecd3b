import { digestOf } from '../cache/store.ts';
import { redactId } from '../redact/index.ts';

// `~` appears only in the ids that we make, which is why those cannot collide with an agent's own.
const safeShape = /^[\w-][\w.-]{0,127}(?<!\.)(~[0-9a-f]{24})?$/;
const reservedOnWindows = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** The id itself where it can be a folder's name and a URL's segment everywhere, and holds nothing to redact. */
export function safeId(id: string): string {
  const redacted = redactId(id);
  return redacted === id && safeShape.test(id) && !reservedOnWindows.test(id) ? id : distinctId(id, redacted);
}

export function distinctId(id: string, readable = id): string {
  const words = readable.slice(0, 48).match(/[\w-]+/g);
  return `${words?.join('-') ?? 'session'}~${digestOf(JSON.stringify(id))}`;
}
