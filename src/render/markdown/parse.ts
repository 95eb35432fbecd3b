import type { Nodes, Root } from 'mdast';
import { markdownToMdast } from 'satteri';

export const markdownLimits = { characters: 250_000, depth: 40, marksInParagraph: 5000 };

// The parser's time grows with the square of nesting, so lines that open too many containers never reach it.
const deeplyNested = new RegExp(String.raw`^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){${markdownLimits.depth}}`, 'm');

/** It also grows with the square of a paragraph's emphasis marks. */
function isCrowded(source: string): boolean {
  const tooMany = (text: string) =>
    text.length > markdownLimits.marksInParagraph &&
    (text.match(/\*+|_+|~+/g)?.length ?? 0) > markdownLimits.marksInParagraph;

  return tooMany(source) && source.split('\n\n').some(tooMany);
}

function fitsDepth(node: Nodes, depth: number): boolean {
  return depth > 0 && (!('children' in node) || node.children.every((child) => fitsDepth(child, depth - 1)));
}

/** Null for a text that is past the limits, which is then to be shown as it is. */
export function parseMarkdown(source: string, { position = false } = {}): Root | null {
  if (source.length > markdownLimits.characters || deeplyNested.test(source) || isCrowded(source)) return null;

  // With front matter on, a leading `---` block would vanish.
  const root = markdownToMdast(source, { features: { frontmatter: false }, position });
  return fitsDepth(root, markdownLimits.depth) ? root : null;
}

/** Every node below this one, in reading order. */
export function descendants(node: Nodes, found: Nodes[] = []): Nodes[] {
  for (const child of 'children' in node ? node.children : []) {
    found.push(child);
    descendants(child, found);
  }

  return found;
}
