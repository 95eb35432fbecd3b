/** A terminal colour code, with its parameters as the first group. */
export const colourCode = /\x1b\[([0-9;:]*)m/g;

export function stripColours(text: string): string {
  return text.includes('\x1b') ? text.replace(colourCode, '') : text;
}
