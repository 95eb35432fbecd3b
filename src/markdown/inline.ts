import type { Token } from 'markdown-it/browser';
import type { PhrasingContent } from 'mdast';
import { isWebAddress, text, textOf } from './tree.ts';

/** The nodes that the HTML in a token becomes. */
export type HtmlReader = (token: Token) => PhrasingContent[];

const styles: Record<string, 'strong' | 'emphasis'> = { strong: 'strong', em: 'emphasis' };

export function readInline(all: Token[], readHtml: HtmlReader = ({ content }) => [text(content)]): PhrasingContent[] {
  const tokens = all.filter(({ type, content }) => type !== 'text' || content);
  const textAt = (index: number) => (tokens[index]?.type === 'text' ? tokens[index].content : '');
  let position = 0;

  const readChildren = (isInLink: boolean): PhrasingContent[] => {
    const nodes: PhrasingContent[] = [];
    for (let token = tokens[position++]; token && token.nesting !== -1; token = tokens[position++]) {
      for (const node of read(token, isInLink)) nodes.push(node);
    }
    return nodes;
  };

  const read = (token: Token, isInLink: boolean): PhrasingContent[] => {
    if (token.type === 'link_open') return link(token, readChildren(true), isInLink);
    if (token.type === 'image') return link(token, [text(token.content || 'Image')], isInLink);
    if (token.type === 'code_inline') return [{ type: 'inlineCode', value: token.content }];
    if (token.type === 'html_inline') return readHtml(token);
    if (token.nesting === 0) return [text(token.tag === 'br' ? '\n' : token.content)];

    const { markup: delimiter } = token;
    const start = position;
    const children = readChildren(isInLink);

    // Inline code or a link at the edge is no part of a glob, whatever it holds.
    const inside = tokens.slice(start, position - 1).map((inner) => (inner.type === 'text' ? inner.content : ' '));
    const pair = { delimiter, before: textAt(start - 2), inside: inside.join(''), after: textAt(position) };
    if (isCode(pair)) return [text(delimiter), ...children, text(delimiter)];
    return [{ type: styles[token.tag] ?? 'delete', children }];
  };

  return readChildren(false);
}

/** Links cannot nest, so an image inside one has its address written out, as has any target that is not on the web. */
function link(token: Token, label: PhrasingContent[], isInLink: boolean): PhrasingContent[] {
  const url = String(token.attrGet('href') ?? token.attrGet('src'));
  const children = label.length > 0 ? label : [text(url)];
  const isLink = !isInLink && isWebAddress(url);
  const isShown = isLink || token.info === 'auto' || textOf(children).includes(url);

  const data = { isImage: token.type === 'image' };
  const own: PhrasingContent[] = isLink ? [{ type: 'link', url, data, children }] : children;
  const details = [isShown ? '' : url, String(token.attrGet('title') ?? '')].filter(Boolean);
  return [...own, ...details.map((linkDetail) => ({ ...text(` (${linkDetail})`), data: { linkDetail } }))];
}

/** A pair of emphasis delimiters, with the text on both sides of it and between. */
interface DelimiterPair {
  delimiter: string;
  before: string;
  inside: string;
  after: string;
}

/** Whether delimiters that Markdown would pair belong to code that was written without backticks. */
function isCode({ delimiter, before, inside, after }: DelimiterPair): boolean {
  if (delimiter === '~~') return false;

  // `__init__`
  if (delimiter === '__' && !/\s/.test(inside)) return true;

  // `a*b*c`, `x**2 + y**2` and `src/**/*.ts`. Chinese and Japanese have no spaces to put around emphasis.
  if (/[a-z\d)\]]$|\S\/$/i.test(before.slice(-2)) && /^[!-~]/.test(inside)) return true;

  // `**/tests/**`, `**/*.ts and lib/**/*.js` and `**kwargs or x**2`
  const endsInGlob = inside.endsWith('/') && (inside.startsWith('/') || /^[/*]|^\.\w/.test(after));
  if (delimiter.length === 2) return endsInGlob || (/\w/.test(inside.slice(-1)) && /^\d/.test(after));

  // `*.ts,*.js`, `count(*)`, `"*"`, `test_*`, and `*p = a*b`
  const isQuoted = /["']/.test(before.slice(-1)) && inside.startsWith(before.slice(-1));
  const touchesCode = /^(\.\w|[/)\],;>=*])/.test(inside) || /[/_=([<*]/.test(inside.slice(-1));
  return isQuoted || touchesCode || /\S[._=]$/.test(before.slice(-2)) || /^\.?[a-z\d]/i.test(after);
}
