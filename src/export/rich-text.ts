import { escapeXml } from '../model/text.ts';
import { languageOf } from './languages.ts';
import { heading, type Outline, piecesOf } from './pieces.ts';
import { type Dialect, toXhtml } from './xhtml.ts';

// The data attributes are those of Confluence Cloud's editor. Any other editor still shows the bold title.
const clipboard: Dialect = {
  code: ({ text, language }) =>
    `<pre data-language="${languageOf(language).markdown}"><code>${escapeXml(text)}</code></pre>`,
  fold: (title, body) =>
    `<div data-node-type="expand" data-title="${escapeXml(title)}"><p><strong>${escapeXml(title)}</strong></p>${body}</div>`,
};

/** HTML for the clipboard. */
export function toRichText(outline: Outline): string {
  return toXhtml([heading(1, outline.title), ...piecesOf(outline)], clipboard);
}
