import { formatTime, type TimeStyle, utcSuffix } from '../../model/times.ts';

/** Moves the times below `root` into the reader's zone. Those of an unknown zone stay as they were recorded. */
export function localiseTimes(root: ParentNode): void {
  for (const time of root.querySelectorAll<HTMLTimeElement>('time[data-style]')) {
    if (!time.textContent.endsWith(utcSuffix)) continue;

    time.textContent = formatTime(time.dateTime, time.dataset.style as TimeStyle);
    time.title = `${formatTime(time.dateTime, 'datetime')} your time`;
  }
}
