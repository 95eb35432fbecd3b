import { del, get, set } from 'idb-keyval';
import type { SiteKeys } from '../../encryption/cipher.ts';
import { lockChannel } from './channel.ts';

// Several sites can share an origin, so each keeps its keys under its base.
const entryOf = (base: string) => `threadpress-keys ${base}`;

export const loadKeys = (base: string) => get<SiteKeys>(entryOf(base));
export const saveKeys = (base: string, keys: SiteKeys) => set(entryOf(base), keys);

export async function forgetKeys(base: string): Promise<void> {
  await del(entryOf(base));
  lockChannel(base).postMessage('locked');
}
