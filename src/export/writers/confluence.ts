import { escapeXml } from '../../model/text.ts';
import { languageOf } from './languages.ts';
import { bodyOf, type DocumentBlock, type ExportDocument, heading } from '../document/nodes.ts';
import { toXhtml } from './xhtml.ts';

/** `legacy` is a Data Center that cannot store emoji (MySQL's 3-byte `utf8`) or split CDATA (8.0 to 8.2). */
export type Edition = 'cloud' | 'dataCenter' | 'legacy';

function macro(name: string, [parameter, value]: [string, string], body: string): string {
  const setting = `<ac:parameter ac:name="${parameter}">${escapeXml(value)}</ac:parameter>`;
  return `<ac:structured-macro ac:name="${name}">${setting}${body}</ac:structured-macro>`;
}

/** A page's body. It starts with the title, as a file has nowhere else to keep that. */
export function toConfluence(document: ExportDocument, edition: Edition): string {
  return `${toStorage([heading(1, document.title), ...bodyOf(document)], edition)}\n`;
}

/** Confluence's storage format: an XML fragment with undeclared `ac:` prefixes. */
export function toStorage(blocks: DocumentBlock[], edition: Edition): string {
  const storage = toXhtml(blocks, {
    code({ value: text, lang }) {
      if (edition === 'legacy' && text.includes(']]>')) return `<pre>${escapeXml(text)}</pre>`;

      const name = languageOf(lang)[edition === 'cloud' ? 'cloud' : 'dataCenter'];
      const data = `<![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]>`;
      return macro('code', ['language', name], `<ac:plain-text-body>${data}</ac:plain-text-body>`);
    },

    // Cloud cuts a title at what looks like a tag, so its opening bracket becomes a full-width one.
    fold(title, body) {
      const plain = title.replace(/<(?=[a-z/!?])/gi, '＜');
      return macro('expand', ['title', plain], `<ac:rich-text-body>${body}</ac:rich-text-body>`);
    },
  });

  return storable(storage, edition);
}

export function storable(text: string, edition: Edition): string {
  if (edition !== 'legacy') return text;
  return text.replace(/[\u{10000}-\u{10ffff}]/gu, (wide) => `(U+${wide.codePointAt(0)?.toString(16).toUpperCase()})`);
}
