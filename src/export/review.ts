import type { Block, Session } from '../model/session.ts';
import { turnAnchor, walkSession } from '../model/walk.ts';
import { countRedactions } from '../redact/markers.ts';
import { itemsToReview } from '../redact/review.ts';
import { excerptOf } from './excerpt.ts';
import type { Selection } from './selection.ts';

interface ReviewRow {
  kind: string;
  count: number;
  /** Null stands for the session's metadata. */
  anchors: (string | null)[];
}

export interface Review {
  id: string;
  title: string;
  url: string;
  removed: ReviewRow[];
  worthALook: (ReviewRow & { value: string })[];
}

/** What an export with this selection would no longer hold, and what it would that a person may want to check. */
export function reviewOf(whole: Session, url: string, selection: Selection): Review {
  const { session } = excerptOf(whole, url, selection);

  const removed = Array.from(
    Map.groupBy(countRedactions(session), ({ kind }) => kind),
    ([kind, findings]) => ({
      kind,
      count: findings.reduce((sum, { count }) => sum + count, 0),
      anchors: findings.map(({ anchor }) => anchor),
    }),
  );

  const anchors = imageAnchors(session);
  const images = {
    kind: 'image',
    value: 'redaction cannot read images',
    count: anchors.length,
    anchors: [...new Set(anchors)],
  };
  const worthALook = [...itemsToReview(session), ...(anchors.length > 0 ? [images] : [])];

  return { id: whole.id, title: session.title, url, removed, worthALook };
}

/** An anchor for each image that is published. */
function imageAnchors(session: Session): string[] {
  const partsOf = (block: Block) => (block.type === 'tool' ? [...block.input, ...block.output] : [block]);
  const places = [
    ...session.turns.map((turn) => ({ anchor: turnAnchor(turn), parts: turn.prompt?.images ?? [] })),
    ...Array.from(walkSession(session), ({ block, anchor }) => ({ anchor, parts: partsOf(block) })),
  ];

  return places.flatMap(({ anchor, parts }) =>
    parts.flatMap((part) => (part.type === 'image' && part.data !== null ? anchor : [])),
  );
}
