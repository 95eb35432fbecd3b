import type { Element } from 'hast';
import type { Image, Session } from '../model/session.ts';
import type { PendingCode } from './highlight/pending.ts';

/** What differs between the places that show turns: a session's page, an embed and a single file. */
export interface Surface {
  /** Whether turns and blocks carry their anchors as ids. */
  ids: boolean;
  /** The address that an anchor follows in a link: `''` for this very page. */
  address: string;
  /** Without this, every body is shown whole. */
  longBodies?: {
    /** A body of more characters than this shows only its head. */
    limit: number;
    /** Keeps the rest somewhere, and returns the address where it starts. */
    keepRest(chunks: Chunk[], anchor: string): string;
  };
  imageAddress(image: Image & { data: string }): string;
}

/** The address of an anchor, which may be on another of the session's pages. */
export type AddressOf = (anchor: string) => string;

/** A part of a long body. */
export interface Chunk {
  code: Element;
  /** The classes of the frame that it belongs in. */
  className: string;
  characters: number;
  /** For the link that leads to it, such as `Show 1,200 more lines`. */
  label: string;
}

export interface Context {
  session: Pick<Session, 'provider' | 'cwd' | 'project' | 'startedAt' | 'zoneUnknown'>;
  surface: Surface;
  /** Collects the code that can be highlighted, since grammars load asynchronously. */
  pendingCode: PendingCode[];
  /** Of the turn or block being rendered. */
  anchor: string;
}
