import { excerptOf } from '../../../export/excerpt.ts';
import { toMarkdown } from '../../../export/markdown.ts';
import { outlineOf } from '../../../export/outline.ts';
import { toRichText } from '../../../export/rich-text.ts';
import { type Detail, wikiMaxOutput } from '../../../export/selection.ts';
import type { Session } from '../../../model/session.ts';

/** What each item of the Export menu gives: the clipboard's content by type, or a file. */
export function documentsOf(session: Session, permalink: string, detail: Detail) {
  const outline = (maxOutput?: number) => outlineOf(excerptOf(session, permalink, { detail, maxOutput }));

  return {
    forNotion: () => ({ 'text/plain': toMarkdown(outline(wikiMaxOutput)) }),

    forConfluence() {
      const capped = outline(wikiMaxOutput);
      return { 'text/html': toRichText(capped), 'text/plain': toMarkdown(capped) };
    },

    markdownFile: () => new File([toMarkdown(outline())], `${session.id}.md`, { type: 'text/markdown' }),
  };
}
