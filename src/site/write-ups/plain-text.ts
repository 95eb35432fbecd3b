import { type MdastNode, mdxToMdast } from 'satteri';

const texts = new Set(['text', 'inlineCode', 'code']);
const lines = new Set(['paragraph', 'heading', 'code', 'tableRow', 'break']);

function textOf(node: MdastNode): string {
  const inside = 'children' in node ? node.children.map(textOf).join(node.type === 'tableRow' ? ' ' : '') : '';
  const own = texts.has(node.type) && 'value' in node ? node.value : '';

  return (node.type === 'text' ? own.replaceAll('\n', ' ') : own) + inside + (lines.has(node.type) ? '\n' : '');
}

/** What a write-up's author wrote for readers, a paragraph a line, without imports, expressions or embedded turns. */
export function plainText(mdx: string): string {
  return textOf(mdxToMdast(mdx, { features: { frontmatter: false } })).trim();
}
