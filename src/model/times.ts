export type TimeStyle = 'time' | 'date' | 'datetime';

/** Marks a time that a page's script may move into the reader's zone. */
export const utcSuffix = ' UTC';

/** The date whose UTC fields are what the reader's clock shows at this time. */
export function onLocalClock(iso: string): Date {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
}

/** With no `timeZone`, in the reader's own. Intl would add its start-up to every page's load. */
export function formatTime(iso: string, style: TimeStyle, timeZone?: 'UTC'): string {
  const onClock = timeZone ? new Date(iso) : onLocalClock(iso);
  const [, day, month, year, clock = ''] = onClock.toUTCString().split(' ');

  const date = `${Number(day)} ${month} ${year}`;
  const time = clock.slice(0, 5);
  return { time, date, datetime: `${date}, ${time}` }[style];
}

/** A time as it is published. Where the source recorded no zone, it is the author's clock time and names none. */
export function publishedTime(iso: string, style: TimeStyle, zoneUnknown = false): string {
  return formatTime(iso, style, 'UTC') + (zoneUnknown ? '' : utcSuffix);
}
