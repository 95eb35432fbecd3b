const named = new Map([
  ['lt', '<'],
  ['gt', '>'],
  ['amp', '&'],
  ['quot', '"'],
  ['apos', "'"],
]);

/** Undoes the Cursor writer's escaping, which touches ASCII punctuation only. */
export function decodeEntities(text: string): string {
  return text.replace(/&(?:([a-z]{2,4})|#0?(\d\d));/g, (entity, name?: string, code?: string) =>
    name ? (named.get(name) ?? entity) : String.fromCharCode(Number(code)),
  );
}
