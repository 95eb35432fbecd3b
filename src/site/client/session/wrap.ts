import { spanCutter, type Span } from '../../../render/spans.ts';

/** Wraps spans of an element's text inside whatever already wraps it, so colours and marks can come in any order. */
export function wrapText(root: Element, spans: Span[]): HTMLElement[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);

  const cut = spanCutter(spans);
  const wrappers: HTMLElement[] = [];

  for (const node of texts) {
    const cuts = cut(node.data);
    if (!cuts.some(([, span]) => span)) continue;

    const fragment = document.createDocumentFragment();
    for (const [text, span] of cuts) {
      const wrapper = span && fragment.appendChild(document.createElement(span.tag ?? 'span'));
      (wrapper ?? fragment).append(text);
      if (wrapper) wrappers.push(wrapper);
      if (wrapper && span.className) wrapper.className = span.className;
    }
    node.replaceWith(fragment);
  }

  return wrappers;
}
