import { writeStored } from '../../formats/stored/write.ts';
import type { Excerpt } from '../excerpt.ts';

/** Part of a session has a format of its own, so that no reader, ours included, can take it for the whole. */
export function toJson({ session, permalink, notes, redactions }: Excerpt): string {
  const stored = writeStored(session);
  if (notes.length === 0) return stored;

  const excerpt = {
    $format: 'threadpress-excerpt',
    version: 1,
    notes,
    redactions,
    permalink,
    session: JSON.parse(stored),
  };
  return `${JSON.stringify(excerpt, null, '\t')}\n`;
}
