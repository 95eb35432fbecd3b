import { documentOf } from '../../../export/document/index.ts';
import { excerptOf } from '../../../export/excerpt.ts';
import { type Selection, wikiMaxOutput } from '../../../export/selection.ts';
import { toMarkdown } from '../../../export/writers/markdown.ts';
import { toRichText } from '../../../export/writers/xhtml.ts';
import type { Session } from '../../../model/session.ts';
import { htmlFile } from './html-file.ts';

/** What each item of the Export menu gives: the clipboard's content by type, or a file. */
export function documentsOf(session: Session, permalink: string, selection: Selection, subfolder?: string) {
  const excerpt = (maxOutput?: number) => excerptOf(session, permalink, { ...selection, maxOutput }, subfolder);

  return {
    forNotion: () => ({ 'text/plain': toMarkdown(documentOf(excerpt(wikiMaxOutput))) }),

    forConfluence() {
      const capped = documentOf(excerpt(wikiMaxOutput));
      return { 'text/html': toRichText(capped), 'text/plain': toMarkdown(capped) };
    },

    markdownFile: () => new File([toMarkdown(documentOf(excerpt()))], `${session.id}.md`, { type: 'text/markdown' }),

    async htmlFile() {
      const html = await htmlFile(excerpt(), selection.detail === 'conversation');
      return new File([html], `${session.id}.html`, { type: 'text/html' });
    },
  };
}
