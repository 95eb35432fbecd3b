import { headOf } from './text.ts';

/**
 * Markdown's opening as one line of words. Code and tables count only where there is nothing else.
 * Only `length` characters are read, which also bounds the work of the patterns.
 */
export function plainLine(markdown: string, length = 2000): string {
  const opening = headOf(withoutLeadingElements(markdown), length);
  const prose = opening.replace(/^ *(`{3,}|~{3,}).*\n[^]*?(^ *\1 *$|$(?![^]))/gm, '').replace(/^ *\|.*/gm, '');
  const words = prose.trim() ? withoutMarks(prose) : opening.replace(/^ *(`{3,}|~{3,}).*$/gm, '');

  return words.replace(/\s+/g, ' ').trim();
}

/** The signs of a diff, the brackets of `list[0](x)` and the backslashes of a path are no marks. */
function withoutMarks(prose: string): string {
  const lineMarks = /^\+/m.test(prose) ? /^ *(#{1,6}|>|\*|\d+\.) +/gm : /^ *(#{1,6}|>|[-*]|\d+\.) +/gm;
  const hasPath = /\\[a-z\d]/i.test(prose);

  return prose
    .replace(/^ *([-=_*|:] ?){3,}$/gm, '')
    .replace(/^ *#{1,6} +(.*[\p{L}\p{N}])$(?=\s+\S)/gmu, '$1:')
    .replace(/<kbd>([^<]*)<\/kbd>/g, '$1')
    .replace(lineMarks, '')
    .replace(/(?<![\w\])])!?\[([^[\]\n]+)\]\([^()\s]+\)/g, '$1')
    .replace(
      /(?<![\w*/])\*\*(?![\s*/])([^*\n]+)\*\*|`([^`\n]+)`/g,
      (_, bold?: string, code?: string) => code ?? bold?.replaceAll('`', '') ?? '',
    )
    .replace(/\\([`*_<>[\]#|~&])/g, hasPath ? '$&' : '$1');
}

/** Editors put context before the typed words, in elements such as `<attached_files>`, or wrap the words in one. */
function withoutLeadingElements(text: string): string {
  const opening = /\s*<([a-z]+(?:[_-][a-z]+)*)(?: [^<>\n]*)?>/y;
  let start = 0;
  let lastContent = '';

  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const closing = `</${match[1]}>`;
    const end = text.indexOf(closing, opening.lastIndex);
    if (end === -1) break;

    lastContent = text.slice(opening.lastIndex, end);
    start = opening.lastIndex = end + closing.length;
  }

  return text.slice(start).trim() || lastContent.trim();
}
