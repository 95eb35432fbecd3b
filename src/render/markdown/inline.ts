import type { Token } from 'markdown-it/browser';
import { isCode } from './emphasis.ts';
import { type Inline, isWebAddress, text, textOf } from './prose.ts';

/** The nodes that the HTML in a token becomes. */
export type HtmlReader = (token: Token) => Inline[];

const styles: Record<string, 'bold' | 'italic'> = { strong: 'bold', em: 'italic' };

export function readInline(all: Token[], readHtml: HtmlReader = ({ content }) => [text(content)]): Inline[] {
  const tokens = all.filter(({ type, content }) => type !== 'text' || content);
  const textAt = (index: number) => (tokens[index]?.type === 'text' ? tokens[index].content : '');
  let position = 0;

  const readChildren = (isInLink: boolean): Inline[] => {
    const nodes: Inline[] = [];
    for (let token = tokens[position++]; token && token.nesting !== -1; token = tokens[position++]) {
      for (const node of read(token, isInLink)) nodes.push(node);
    }
    return nodes;
  };

  const read = (token: Token, isInLink: boolean): Inline[] => {
    if (token.type === 'link_open') return link(token, readChildren(true), isInLink);
    if (token.type === 'image') return link(token, [text(token.content || 'Image')], isInLink);
    if (token.type === 'code_inline') return [{ type: 'code', text: token.content }];
    if (token.type === 'html_inline') return readHtml(token);
    if (token.nesting === 0) return [text(token.tag === 'br' ? '\n' : token.content)];

    const { markup: mark } = token;
    const start = position;
    const children = readChildren(isInLink);

    // Inline code or a link at the edge is no part of a glob, whatever it holds.
    const inside = tokens.slice(start, position - 1).map((inner) => (inner.type === 'text' ? inner.content : ' '));
    const pair = { mark, before: textAt(start - 2), inside: inside.join(''), after: textAt(position) };
    return isCode(pair) ? [text(mark), ...children, text(mark)] : [{ type: styles[token.tag] ?? 'strike', children }];
  };

  return readChildren(false);
}

/** Links cannot nest, so an image inside one has its address spelled out, as has any target that is not on the web. */
function link(token: Token, label: Inline[], isInLink: boolean): Inline[] {
  const target = String(token.attrGet('href') ?? token.attrGet('src'));
  const children = label.length > 0 ? label : [text(target)];
  const isLink = !isInLink && isWebAddress(target);
  const isSaid = isLink || token.info === 'auto' || textOf(children).includes(target);

  const asides = [isSaid ? '' : target, String(token.attrGet('title') ?? '')].filter(Boolean);
  const own: Inline[] = isLink ? [{ type: 'link', href: target, isImage: token.type === 'image', children }] : children;
  return [...own, ...asides.map((text): Inline => ({ type: 'aside', text }))];
}
