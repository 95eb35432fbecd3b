import { excerptOf } from '../../../export/excerpt.ts';
import { toMarkdown } from '../../../export/writers/markdown.ts';
import { documentOf } from '../../../export/document/index.ts';
import { toRichText } from '../../../export/writers/xhtml.ts';
import { type Detail, wikiMaxOutput } from '../../../export/selection.ts';
import type { Session } from '../../../model/session.ts';

/** What each item of the Export menu gives: the clipboard's content by type, or a file. */
export function documentsOf(session: Session, permalink: string, detail: Detail) {
  const document = (maxOutput?: number) => documentOf(excerptOf(session, permalink, { detail, maxOutput }));

  return {
    forNotion: () => ({ 'text/plain': toMarkdown(document(wikiMaxOutput)) }),

    forConfluence() {
      const capped = document(wikiMaxOutput);
      return { 'text/html': toRichText(capped), 'text/plain': toMarkdown(capped) };
    },

    markdownFile: () => new File([toMarkdown(document())], `${session.id}.md`, { type: 'text/markdown' }),
  };
}
