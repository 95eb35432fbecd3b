import type { Filters } from '../../model/filters.ts';
import { formatTime, onLocalClock } from '../../model/times.ts';

// The list shows days in the reader's zone, so a range is made of those days.

/** The start of the day that lies `days` after a date field's value, or after today. */
export function startOfDay(day: string | undefined, days = 0): string {
  const time = day ? new Date(`${day}T00:00`) : new Date();
  time.setDate(time.getDate() + days);
  time.setHours(0, 0, 0, 0);
  return time.toISOString();
}

/** As a date field writes it. */
function dayOf(iso: string): string {
  return onLocalClock(iso).toISOString().slice(0, 10);
}

const justBefore = (iso: string) => new Date(Date.parse(iso) - 1).toISOString();

/** The first and the last day of a range, each `''` where it is open. */
export function daysOf({ since, before }: Filters): { since: string; before: string } {
  return { since: since ? dayOf(since) : '', before: before ? dayOf(justBefore(before)) : '' };
}

export function boundLabel(bound: 'since' | 'before', iso: string): string {
  const isMidnight = startOfDay(dayOf(iso)) === iso;

  if (bound === 'since') return `From ${formatTime(iso, isMidnight ? 'date' : 'datetime')}`;
  return isMidnight ? `To ${formatTime(justBefore(iso), 'date')}` : `Before ${formatTime(iso, 'datetime')}`;
}
