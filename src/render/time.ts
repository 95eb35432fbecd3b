import type { Element } from 'hast';
import { h } from './tree.ts';

const formats = {
  time: new Intl.DateTimeFormat('en-GB', { timeZone: 'UTC', timeStyle: 'short' }),
  datetime: new Intl.DateTimeFormat('en-GB', { timeZone: 'UTC', dateStyle: 'medium', timeStyle: 'short' }),
};

export function renderTime(iso: string, style: 'time' | 'datetime', zoneUnknown = false): Element {
  return h('time', { dateTime: iso, dataStyle: style }, formats[style].format(new Date(iso)), !zoneUnknown && ' UTC');
}
