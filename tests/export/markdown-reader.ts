import { markdownToMdast } from 'satteri';

/** Reads exported Markdown with a parser other than the exporter's: its text, its code blocks and any raw HTML. */
export function readMarkdown(markdown) {
  const result = { text: '', code: [], html: [], links: [] };

  (function visit(node) {
    if (node.type === 'code') result.code.push({ language: node.lang, text: node.value });
    if (node.type === 'html' || node.type === 'image') result.html.push(node.value ?? node.url);
    if (node.type === 'link') result.links.push(node.url);

    result.text += node.value ?? '';
    node.children?.forEach(visit);
  })(markdownToMdast(markdown, { features: { gfm: true, frontmatter: false } }));

  return result;
}
