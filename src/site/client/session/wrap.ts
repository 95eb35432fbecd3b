import { rangeSplitter, type StyledRange } from '../../../render/ranges.ts';

/** Wraps ranges of an element's text inside whatever already wraps it, so colours and marks can come in any order. */
export function wrapText(root: Element, ranges: StyledRange[]): HTMLElement[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);

  const cut = rangeSplitter(ranges);
  const wrappers: HTMLElement[] = [];

  for (const node of texts) {
    const cuts = cut(node.data);
    if (!cuts.some(([, range]) => range)) continue;

    const fragment = document.createDocumentFragment();
    for (const [text, range] of cuts) {
      const wrapper = range && fragment.appendChild(document.createElement(range.tag ?? 'span'));
      (wrapper ?? fragment).append(text);
      if (wrapper) wrappers.push(wrapper);
      if (wrapper && range.className) wrapper.className = range.className;
    }
    node.replaceWith(fragment);
  }

  return wrappers;
}
