import type { Element } from 'hast';
import { publishedTime, type TimeStyle } from '../model/times.ts';
import { h } from './tree.ts';

export function renderTime(iso: string, style: TimeStyle, zoneUnknown?: boolean): Element {
  return h('time', { dateTime: iso, dataStyle: style }, publishedTime(iso, style, zoneUnknown));
}
