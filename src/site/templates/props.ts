import type { Summary } from '../../model/summary.ts';
import type { PageView } from '../../render/page/index.ts';

/** What the cache holds for a page of a session. */
export interface SessionPageView extends PageView {
  /** Every page of the session: one, unless it is very long. */
  pages: { href: string; firstAnchor: string; lastTurn: string; current: boolean }[];
  resume: string | null;
  /** Where the Export menu gets the session: inline JSON, or a side file. */
  exportSource: { json?: string; href?: string };
}

/** What a provider's template is given. Its slot holds the transcript, and the slot `actions` the buttons. */
export interface TemplateProps extends Pick<SessionPageView, 'pages' | 'resume' | 'exportSource'> {
  /** Safe HTML, each `''` where there is nothing to show. */
  html: { heading: string; glance: string; outline: string };
  session: Summary;
  /** Other sessions with the same prompt. */
  related: Summary[];
}
