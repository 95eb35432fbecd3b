import { stripColours } from '../model/colours.ts';

const unprintable = /[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]/g;

/** Drops colours and shows other controls as symbols, such as ␛, so that XML, Notion and terminals take the text. */
export function printable(text: string): string {
  return stripColours(text).replace(/\r\n?/g, '\n').replace(unprintable, symbolFor).toWellFormed();
}

function symbolFor(control: string): string {
  const code = control.charCodeAt(0);
  return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd';
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

/** At most `length` UTF-16 units, never ending in half a surrogate pair. */
export function headOf(text: string, length: number): string {
  const endsInHalf = (text.codePointAt(length - 1) ?? 0) > 0xffff;
  return text.slice(0, endsInHalf ? length - 1 : length);
}

/** Slices of at most `length` units that join to the text, each ending with a line where one ends in its last half. */
export function slices(text: string, length: number): string[] {
  const result: string[] = [];

  for (let rest = text; rest;) {
    const head = headOf(rest, length);
    const lineEnd = head.lastIndexOf('\n') + 1;
    const slice = rest.length > length && lineEnd > length / 2 ? head.slice(0, lineEnd) : head;

    result.push(slice);
    rest = rest.slice(slice.length);
  }

  return result;
}
