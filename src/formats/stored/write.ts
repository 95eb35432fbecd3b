import type { Session } from '../../model/session.ts';
import { isObject } from '../json-lines.ts';

export const storedMarker = 'threadpress-session';
export const storedVersion = 2;

// One order for every object in the file: what names a thing comes first, and what grows comes last.
const keyOrder =
  `$format version id agentId format title detailsCheck note pinned provider models startedAt endedAt zoneUnknown project
  author branch cwd cwdInferred repositoryUrl pullRequestUrls command stdin tags continues continuedBy usage usageByModel
  movedAnchors turns number size at hidden type name kind subject description path change movedFrom language firstLine model day mediaType
  data outcome status exitCode text value options images items fields input output cacheRead cacheWrite requested subagent
  prompt notice blocks`.split(/\s+/);

const ranks = new Map(keyOrder.map((key, rank) => [key, rank]));
const textKeys = new Set(['command', 'description', 'prompt', 'stdin', 'text', 'value']);

function laidOut(value: unknown, key = ''): unknown {
  if (typeof value === 'string') return textKeys.has(key) && value.includes('\n') ? value.split('\n') : value;
  if (Array.isArray(value)) return value.map((item) => laidOut(item));
  if (!isObject(value)) return value;

  const entries = Object.entries(value);
  if (key === 'tags' || key === 'movedAnchors')
    return Object.fromEntries(entries.sort(([first], [second]) => (first < second ? -1 : 1)));

  entries.sort(([first], [second]) => (ranks.get(first) ?? ranks.size) - (ranks.get(second) ?? ranks.size));
  return Object.fromEntries(entries.map(([name, item]) => [name, laidOut(item, name)]));
}

/** The JSON of docs/session-json.md. Equal sessions give equal bytes, and new turns only add lines at the end. */
export function writeStored(session: Session): string {
  return `${JSON.stringify(laidOut({ $format: storedMarker, version: storedVersion, ...session }), null, '\t')}\n`;
}
