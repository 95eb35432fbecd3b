const unprintable = /[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]/g;

/** Drops colours and shows other controls as symbols, such as ␛, so that XML, Notion and terminals take the text. */
export function printable(text: string): string {
  return stripColours(text).replace(/\r\n?/g, '\n').replace(unprintable, symbolFor).toWellFormed();
}

function symbolFor(control: string): string {
  const code = control.charCodeAt(0);
  return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd';
}

export function escapeXml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

/** At most `length` UTF-16 units, never ending in half a surrogate pair. */
export function headOf(text: string, length: number): string {
  const endsInHalf = (text.codePointAt(length - 1) ?? 0) > 0xffff;
  return text.slice(0, endsInHalf ? length - 1 : length);
}

/** At most `length` units of the start: up to a line break in their second half, else up to a space there. */
export function firstSlice(text: string, length: number): string {
  if (text.length <= length) return text;

  const head = headOf(text, length);
  const half = Math.floor(length / 2);
  const rest = head.slice(half);
  return head.slice(0, half + (rest.lastIndexOf('\n') + 1 || rest.lastIndexOf(' ') + 1 || rest.length));
}

/** Slices of at most `length` units that join to the text. */
export function slices(text: string, length: number): string[] {
  const result: string[] = [];

  for (let start = 0; start < text.length;) {
    const slice = firstSlice(text.slice(start), length);
    result.push(slice);
    start += slice.length;
  }

  return result;
}

/** The start of a text as one line of at most `length` units, ending with an ellipsis if there was more. */
export function clipped(text: string, length: number): string {
  const line = headOf(text, length * 4)
    .replace(/\s+/g, ' ')
    .trim();
  if (line.length <= length && text.length <= length * 4) return line;

  const head = headOf(line, length - 1);
  const space = line.lastIndexOf(' ', length - 1);
  const kept = line.length > length && space > length * 0.6 ? line.slice(0, space) : head;
  return `${kept.replace(/[ ,;:.]{1,3}$/, '')}…`;
}

/** A terminal colour code, with its parameters as the first group. */
export const colourCode = /\x1b\[([0-9;:]*)m/g;

export function stripColours(text: string): string {
  return text.includes('\x1b') ? text.replace(colourCode, '') : text;
}

/** The source of a regular expression that matches exactly this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** A list of words, written with spaces between them. */
export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}
