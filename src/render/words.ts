import { plainLine } from '../markdown/plain-text.ts';
import { clipped } from '../model/text.ts';

const whole = new Intl.NumberFormat('en');

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${whole.format(count)} ${count === 1 ? one : many}`;
}

/** The start of some Markdown as one line. */
export function excerpt(markdown: string, length: number): string {
  return clipped(plainLine(markdown, length * 4), length);
}
