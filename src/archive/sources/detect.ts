import { formats } from '../../formats/index.ts';
import { loggingAgents } from '../../model/providers.ts';
import type { Detection } from '../catalogue.ts';
import { safeId } from '../ids.ts';
import type { FoundFile } from './scan.ts';
import { openSourceFile } from './read.ts';
import { digestOf } from '../../cache/store.ts';

const keyDigest = (key: string) => digestOf(safeId(key).toLowerCase()).slice(0, 12);

/** Tells a file's format, and the keys that tie it to other files. */
export function detectFormat(found: FoundFile): Detection {
  const { stamp } = found;
  const unread = (message: string, isProblem: boolean) => unreadFile(stamp, message, isProblem);

  const opened = openSourceFile(found);
  if ('refusal' in opened) return unread(opened.refusal, true);
  const { file, bytes } = opened;

  for (const format of formats) {
    const rows = format.detectIndex?.(file);
    const index = rows && Object.fromEntries([...rows].map(([id, row]) => [keyDigest(id), digestOf(row)]));
    if (index) return { stamp, digest: '', format: format.name, keys: [], index };

    const keys = format.detect(file)?.map(keyDigest);
    if (keys) return { stamp, digest: digestOf(bytes), format: format.name, keys };
  }

  if (!/\S/.test(file.text)) return unread('', false);
  if (/^\ufffd*([^\0]\0|\0[^\0]){8}/.test(file.text))
    return unread('not UTF-8 text, so it was not read; save it as UTF-8', true);
  if (/\.jsonl(\.zst)?$/i.test(file.path))
    return unread(`no line of its opening is a record of ${loggingAgents}, so it was not read`, true);
  return unread('not a transcript in any format that Threadpress reads', false);
}

export function unreadFile(stamp: string, message: string, isProblem: boolean): Detection {
  return { stamp, digest: '', format: null, keys: [], unread: { message, isProblem } };
}
