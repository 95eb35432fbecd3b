import type { Code, RootContent, Text } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { defaultHandlers, type Handle, type Join, type Options, toMarkdown as serialize } from 'mdast-util-to-markdown';
import { bodyOf, bold, type DocumentBlock, type ExportDocument, heading, line, quoted } from '../document/nodes.ts';
import { languageOf } from './languages.ts';

/** Plain CommonMark with tables and no HTML, since Notion and Confluence drop or show HTML that is pasted. */
export function toMarkdown(document: ExportDocument, { frontMatter = false } = {}): string {
  // A site generator draws the title itself. A JSON string is also a YAML one.
  const opening = frontMatter ? `---\ntitle: ${JSON.stringify(document.title)}\n---\n\n` : '';
  const blocks = [...(frontMatter ? [] : [heading(1, document.title)]), ...bodyOf(document)];

  return opening + serialize({ type: 'root', children: blocks.flatMap(unfolded) }, options);
}

/** A quote shows where a fold ends, unless a closing fence does. */
function unfolded(block: DocumentBlock): RootContent[] {
  if (block.type !== 'fold') return [block];

  const { title, children } = block;
  return [line(bold(`▸ ${title}`.trim())), ...(children.at(-1)?.type === 'code' ? children : quoted(children))];
}

const code: Handle = (node: Code, ...rest) =>
  defaultHandlers.code({ ...node, lang: languageOf(node.lang).markdown }, ...rest);

/** A line feed becomes a line break. Spaces at the ends of a line go, as the library would write them as `&#x20;`. */
const text: Handle = ({ value }: Text, _, state, info) => {
  const isOneLine = state.stack.includes('tableCell') || state.stack.includes('headingAtx');
  const lines = (isOneLine ? [value.replaceAll('\n', ' ')] : value.split('\n')).map((words, index, all) => {
    const start = index > 0 || info.before.endsWith('\n') ? words.replace(/^[ \t]+/, '') : words;
    return index < all.length - 1 || info.after === '\n' ? start.trimEnd() : start;
  });

  const isKept = (words: string, index: number) =>
    words !== '' || (index === 0 ? !info.before.endsWith('\n') : index === lines.length - 1 && info.after !== '\n');

  // An underscore inside a word means nothing, so `snake_case` needs no backslash.
  const escaped = state.safe(lines.filter(isKept).join('\n'), info);
  return escaped.replace(/(?<=[\p{L}\p{N}])\\_(?=[\p{L}\p{N}])/gu, '_').replaceAll('\n', '  \n');
};

/** Lists are tight. Only a list that starts with 1 or a bullet, and with words, may follow text without a blank line. */
const join: Join = (left, right, parent) => {
  if (parent.type === 'list') return 0;
  if (parent.type !== 'listItem' || left.type !== 'paragraph') return undefined;

  const first = right.type === 'list' && (right.start ?? 1) === 1 ? right.children[0]?.children[0] : undefined;
  return left.children.length === 0 || (first?.type === 'paragraph' && first.children.length > 0) ? 0 : 1;
};

const options: Options = {
  bullet: '-',
  rule: '-',
  resourceLink: true,
  extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  // Without `peek`, each text would be escaped twice, once only to learn its first character.
  handlers: { code, text: Object.assign(text, { peek: ({ value }: Text) => value.charAt(0) }) },
  join: [join],
  // Notion makes an equation of what stands between dollar signs.
  unsafe: [{ character: '$', inConstruct: 'phrasing', notInConstruct: ['destinationLiteral', 'destinationRaw'] }],
};
