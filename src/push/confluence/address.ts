import { UsageError } from '../../model/errors.ts';
import { serviceAddress } from '../settings.ts';

/** The site's address, with no slash at its end. People paste the address of whatever page they have open. */
export function siteAddress(text: string, isCloud: boolean): string {
  const { origin, pathname } = new URL(serviceAddress(text, 'The Confluence address'));
  const path = pathname.replace(/\/$/, '');

  return (
    origin + (isCloud ? path.replace(/(\/wiki(\/.*)?)?$/, '/wiki') : path.replace(/\/(display|pages|spaces)\/.*/, ''))
  );
}

export function pageIdIn(link: string): string {
  const url = URL.parse(link.trim());
  const rest = url ? url.pathname + url.search : link.trim();

  const id = /(?:^|\/pages\/|[?&](?:pageId|homepageId)=)(\d+)(?:[/?&#]|$)/.exec(rest)?.[1];
  if (!id) throw new UsageError("--parent must be a page's id, or a link that holds the id.");
  return id;
}
