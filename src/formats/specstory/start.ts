import { readTime, type Time } from '../times.ts';
import type { Preamble } from './preamble.ts';

const minute = 60_000;
const hour = 60 * minute;

function timeInFileName(path: string): Time | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return readTime(
    /^\d{4}-\d\d-\d\d_\d\d-\d\d(?:-\d\d(?=[-+Z]|\.md))?(?:Z|[-+]\d\d[034][05](?=[-.]))?/.exec(name)?.[0] ?? '',
  );
}

function gapBetween(time: Time, other: Time): number {
  return Date.parse(time.iso) - Date.parse(other.iso);
}

/**
 * When the session began, by its preamble and its file's name. Two times mean that the day and the month cannot be
 * told apart.
 */
export function startsOf({ commentTimes, titleTimes, namesInUtc }: Preamble, path: string): Time[] {
  const named = timeInFileName(path);
  const written = commentTimes.length > 0 ? commentTimes : titleTimes;
  if (!named) return written;
  if (written.length === 0) return [named];

  const [start] = written.filter((time) => Math.abs(gapBetween(time, named)) < 15 * hour);
  if (!start) return written;
  if (start.hasZone) return [start];

  // The title is in local time and the name in UTC, so the gap between them is the zone's offset.
  const gap = gapBetween(start, named);
  const offset = Math.round(gap / (15 * minute)) * 15 * minute;
  const isNameInUtc = named.hasZone || offset !== 0 || namesInUtc;
  if (!isNameInUtc || Math.abs(gap - offset) >= minute) return [start];

  return [{ iso: new Date(Date.parse(start.iso) - offset).toISOString(), hasZone: true }];
}
