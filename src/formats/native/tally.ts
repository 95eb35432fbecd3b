import { stringOf } from './values.ts';

/** Counts a record that the reader does not know. The type is printed, so only a plain name is taken from the file. */
export function tallyUnknown(tally: Map<string, number>, type: unknown): void {
  const name = /^[\w.-]{1,40}$/.test(stringOf(type)) ? stringOf(type) : '(no type)';
  tally.set(name, (tally.get(name) ?? 0) + 1);
}
