const heading = /^#{1,6} /;
const fence = /^\s*(?:```|~~~)/;

// Code comes first, so that nothing inside it is taken for a mark.
const inlineMarks = new RegExp(
  [
    '`(?<code>[^`]{1,500})`',
    String.raw`(?<![^\s([“"])(?<mark>\*{1,3}|_|~~)(?<stressed>[^\s*_].{0,300}?)(?<=\S)\k<mark>(?![\w*/])`,
    String.raw`\[(?<label>[^[\]]{1,300})\]\([^\s()]{1,2000}\)`,
    String.raw`\\(?<escaped>[!-/:-@[-\x60{-~])`,
  ].join('|'),
  'g',
);

function withoutMarks(line: string): string {
  return line.replace(inlineMarks, (...match) => {
    const { code, stressed, label, escaped } = match.at(-1);
    return code ?? escaped ?? withoutMarks(stressed ?? label);
  });
}

const withoutStress = (line: string) => line.replace(heading, '').replace(/\*\*|`/g, '');

/**
 * Markdown's lines as a reader of the page sees them. It is a quick reading, so a line also stays as written where more
 * than backticks, bold and a heading's mark went from it, such as a link's address, and always in text that is shown as typed.
 */
export function asRead(markdown: string, isTyped: boolean): string {
  let isFenced = false;

  const lines = markdown.split('\n').map((line) => {
    if (fence.test(line)) isFenced = !isFenced;
    const read = isFenced ? line : withoutMarks(line.replace(heading, ''));

    if (read === line) return line;
    return isTyped || withoutStress(read) !== withoutStress(line) ? `${read}\n${line}` : read;
  });

  return lines.join('\n');
}
