import type { Element, ElementContent, Properties } from 'hast';
import { rangeSplitter, type StyledRange } from './ranges.ts';

/** A string is always text. What is empty or false is left out, so that a part can hang on a condition. */
export type HtmlContent = ElementContent | string | null | undefined | false | HtmlContent[];

function collect(content: HtmlContent, nodes: ElementContent[]): ElementContent[] {
  if (Array.isArray(content)) for (const item of content) collect(item, nodes);
  else if (content) nodes.push(typeof content === 'string' ? { type: 'text', value: content } : content);
  return nodes;
}

export const nodesOf = (content: HtmlContent) => collect(content, []);

/** Named as in hast, but with lists such as `className` as the one string that they are written as. */
export type Attributes = Record<string, string | number | boolean | null | undefined>;

/** hastscript takes over twice as long, since it parses each selector and attribute name. */
export function h(tagName: string, attributes: Attributes = {}, ...content: HtmlContent[]): Element {
  return { type: 'element', tagName, properties: attributes as Properties, children: nodesOf(content) };
}

/** Puts `separator` between the items that are not left out. */
export function joined(content: HtmlContent, separator: string): HtmlContent {
  return nodesOf(content).map((node, index) => (index ? [separator, node] : node));
}

/** Blocks get a line break between them, so that their words stay apart in the page's plain text. */
export function stack(...content: HtmlContent[]): HtmlContent {
  return joined(content, '\n');
}

/** Wraps ranges of the text that these elements hold between them, inside whatever already wraps it. */
export function wrapRanges(elements: Element[], ranges: StyledRange[]): void {
  if (ranges.length === 0) return;
  const cut = rangeSplitter(ranges);

  const wrap = (element: Element) => {
    element.children = element.children.flatMap((child) => {
      if (child.type === 'element') wrap(child);
      if (child.type !== 'text') return child;

      return cut(child.value).map(([value, range]): ElementContent => {
        return range ? h(range.tag ?? 'span', { className: range.className }, value) : { type: 'text', value };
      });
    });
  };

  elements.forEach(wrap);
}
