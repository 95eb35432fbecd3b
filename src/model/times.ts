const styles = {
  time: { timeStyle: 'short' },
  date: { dateStyle: 'medium' },
  datetime: { dateStyle: 'medium', timeStyle: 'short' },
} as const;

export type TimeStyle = keyof typeof styles;

/** Marks a time that a page's script may move into the reader's zone. */
export const utcSuffix = ' UTC';

const formats = new Map<string, Intl.DateTimeFormat>();

/** With no `timeZone`, in the reader's own. */
export function formatTime(iso: string, style: TimeStyle, timeZone?: 'UTC'): string {
  const key = `${style} ${timeZone}`;
  const format = formats.get(key) ?? new Intl.DateTimeFormat('en-GB', { ...styles[style], timeZone });

  formats.set(key, format);
  return format.format(new Date(iso));
}

/** A time as it is published. Where the source recorded no zone, it is the author's clock time and names none. */
export function publishedTime(iso: string, style: TimeStyle, zoneUnknown = false): string {
  return formatTime(iso, style, 'UTC') + (zoneUnknown ? '' : utcSuffix);
}
