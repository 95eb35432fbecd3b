const whole = new Intl.NumberFormat('en');

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${whole.format(count)} ${count === 1 ? one : many}`;
}

/** The start of a text as one line, ending with an ellipsis if there was more. */
export function clipped(text: string, length: number): string {
  const line = text
    .slice(0, length * 4)
    .replace(/\s+/g, ' ')
    .trim();
  if (line.length <= length && text.length <= length * 4) return line;

  const head = line.slice(0, length).replace(/[\ud800-\udbff]$/, '');
  const space = head.lastIndexOf(' ');
  return `${space > length * 0.7 ? head.slice(0, space) : head}…`;
}

/** The start of some Markdown as one line, without the commonest marks. */
export function excerpt(markdown: string, length: number): string {
  const plain = markdown
    .slice(0, length * 4 + 1)
    .replace(/^ {0,3}(#{1,6} |> |`{3,}.*)/gm, '')
    .replace(/\[([^[\]\n]+)\]\([^()\n]+\)/g, '$1')
    .replace(/\*\*|`/g, '');

  return clipped(plain, length);
}
