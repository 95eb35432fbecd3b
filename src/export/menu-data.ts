import { gzipSync } from 'node:zlib';
import { digestOf } from '../cache/store.ts';
import type { Session } from '../model/session.ts';

/** What a page's Export menu works from: JSON for a script element, or a gzipped file below the page. */
export type ExportData = { json: string } | { path: string; bytes: Uint8Array };

// Most sessions of a large archive are this small, and hosts cap the number of files.
const mostInline = 16_000;

/** `stored` is the session's JSON. */
export function exportData(session: Session, stored: Buffer): ExportData {
  // Exports only link to images, so it is enough to know whether one is published.
  const withoutPixels = function (this: { type?: unknown }, key: string, value: unknown) {
    return key === 'data' && this.type === 'image' && value !== null ? '' : value;
  };
  const json = stored.includes('"type":"image"') ? Buffer.from(JSON.stringify(session, withoutPixels)) : stored;

  if (json.length <= mostInline) return { json: json.toString().replaceAll('<', '\\u003c') };

  // Servers would add their own `Content-Encoding` to a name that ends in .gz.
  const bytes = gzipSync(json, { level: 1 });
  return { path: `parts/export.${digestOf(bytes).slice(0, 12)}.bin`, bytes };
}
