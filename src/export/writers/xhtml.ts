import type { Code, Nodes, Parents } from 'mdast';
import { showsAddress } from '../../markdown/tree.ts';
import { escapeXml } from '../../model/text.ts';
import { bodyOf, type DocumentBlock, type ExportDocument, heading } from '../document/nodes.ts';
import { languageOf } from './languages.ts';

/** The two blocks that differ between Confluence's storage format and HTML for the clipboard. */
export interface Dialect {
  code(code: Code): string;
  /** The title is plain text, and the body is XHTML. */
  fold(title: string, body: string): string;
}

// The data attributes are those of Confluence Cloud's editor. Any other editor still shows the bold title.
const clipboard: Dialect = {
  code: ({ value, lang }) => `<pre data-language="${languageOf(lang).markdown}"><code>${escapeXml(value)}</code></pre>`,
  fold: (title, body) =>
    `<div data-node-type="expand" data-title="${escapeXml(title)}"><p><strong>${escapeXml(title)}</strong></p>${body}</div>`,
};

/** HTML for the clipboard. */
export function toRichText(document: ExportDocument): string {
  return toXhtml([heading(1, document.title), ...bodyOf(document)], clipboard);
}

export function toXhtml(blocks: DocumentBlock[], dialect: Dialect): string {
  return blocks.map((block) => serialize(block, dialect)).join('\n');
}

const element = (tag: string, content: string) => `<${tag}>${content}</${tag}>`;
const tags = { paragraph: 'p', strong: 'strong', emphasis: 'em', delete: 's' };

function serialize(node: Nodes, dialect: Dialect): string {
  const inner = ({ children }: Parents, gap = '') => children.map((child) => serialize(child, dialect)).join(gap);

  switch (node.type) {
    case 'text':
      return escapeXml(node.value).replaceAll('\n', '<br/>');
    case 'inlineCode':
      return element('code', escapeXml(node.value));
    case 'link':
      // A wiki cannot follow a path on our site, so it gets the path as text.
      if (!node.url.startsWith('/')) return `<a href="${escapeXml(node.url)}">${inner(node)}</a>`;
      return inner(node) + (showsAddress(node) ? '' : escapeXml(` (${node.url})`));
    case 'paragraph':
    case 'strong':
    case 'emphasis':
    case 'delete':
      return element(tags[node.type], inner(node));
    case 'heading':
      return element(`h${node.depth}`, inner(node));
    case 'blockquote':
      return element('blockquote', inner(node, '\n'));
    case 'list':
      if (!node.ordered) return element('ul', inner(node));
      return node.start === 1 ? element('ol', inner(node)) : `<ol start="${node.start}">${inner(node)}</ol>`;
    case 'listItem': {
      // A box is a character: Confluence's own task lists would turn an agent's plan into people's tasks.
      const box = typeof node.checked === 'boolean' ? (node.checked ? '☑ ' : '☐ ') : '';
      return element('li', inner(node).replace('<p>', `<p>${box}`));
    }
    case 'table': {
      const rows = node.children.map(({ children }, index) =>
        children.map((cell) => element(index === 0 ? 'th' : 'td', element('p', inner(cell)))),
      );
      return element('table', element('tbody', rows.map((cells) => element('tr', cells.join(''))).join('')));
    }
    case 'thematicBreak':
      return '<hr/>';
    case 'code':
      return dialect.code(node);
    case 'fold':
      return dialect.fold(node.title, inner(node, '\n'));
    default:
      throw new Error(`An exported document cannot hold a node of type ${node.type}.`);
  }
}
