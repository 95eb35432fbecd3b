export type TimeStyle = 'time' | 'date' | 'datetime';

/** Marks a time that a page's script may move into the reader's zone. */
export const utcSuffix = ' UTC';

/** With no `timeZone`, in the reader's own. Intl would add its start-up to every page's load. */
export function formatTime(iso: string, style: TimeStyle, timeZone?: 'UTC'): string {
  const moment = new Date(iso);
  const onClock = new Date(moment.getTime() - (timeZone ? 0 : moment.getTimezoneOffset() * 60_000));
  const [, day, month, year, clock = ''] = onClock.toUTCString().split(' ');

  const date = `${Number(day)} ${month} ${year}`;
  const time = clock.slice(0, 5);
  return { time, date, datetime: `${date}, ${time}` }[style];
}

/** A time as it is published. Where the source recorded no zone, it is the author's clock time and names none. */
export function publishedTime(iso: string, style: TimeStyle, zoneUnknown = false): string {
  return formatTime(iso, style, 'UTC') + (zoneUnknown ? '' : utcSuffix);
}
