import type { Summary } from '../../model/summary.ts';
import type { TurnsPage } from '../../render/page/index.ts';

/** What the build hands to the session route. */
export interface SessionPageProps {
  /** This page's pieces, as safe HTML. */
  html: Pick<TurnsPage, 'heading' | 'glance' | 'outline' | 'transcript'>;
  /** Every page of the session: one, unless it is very long. */
  pages: { href: string; firstAnchor: string; current: boolean }[];
  resume: string | null;
  relatedIds: string[];
  /** Where the Export menu gets the session: inline JSON, or a side file. */
  exportSource: { json?: string; href?: string };
}

/** What a provider's template is given. Its slot holds the transcript, and the slot `actions` the buttons. */
export interface TemplateProps extends Omit<SessionPageProps, 'relatedIds'> {
  session: Summary;
  /** Other sessions with the same prompt. */
  related: Summary[];
}
