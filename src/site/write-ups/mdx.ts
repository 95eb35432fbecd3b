import { satteri } from '@astrojs/markdown-satteri';
import mdx from '@astrojs/mdx';
import type { AstroIntegration } from 'astro';
import { defineHastPlugin } from 'satteri';

/** Makes Markdown fit the site: no style attributes, which the security policy forbids. */
function fitToSite() {
  return defineHastPlugin({
    name: 'threadpress:write-ups',
    element: {
      filter: ['pre', 'th', 'td', 'input'],
      visit(node, context) {
        const { style, checked } = node.properties;

        if (typeof style === 'string') {
          context.setProperty(node, 'align', style.replace(/^text-align: ?|;$/g, ''));
          context.setProperty(node, 'style', null);
        }

        if (node.tagName === 'input') context.setProperty(node, 'ariaLabel', checked ? 'Done' : 'To do');

        // The route draws `pre` with the highlighter of the sessions' pages, which needs the code as text.
        const [code] = node.children;
        if (node.tagName === 'pre' && code?.type === 'element') {
          context.setProperty(node, 'label', String(code.properties.className ?? '').replace(/^language-/, ''));
          context.setProperty(node, 'source', context.textContent(code).replace(/\n$/, ''));
        }
      },
    },
  });
}

export function writeUpSupport(): AstroIntegration {
  // Smart punctuation would turn `--force` into a dash.
  const processor = satteri({ features: { smartPunctuation: false }, hastPlugins: [fitToSite()] });
  return mdx({ syntaxHighlight: false, processor });
}
