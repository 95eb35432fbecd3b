import { pageOfAnchor } from '../../../model/permalinks.ts';
import { fetchPage, wholeText } from './listings.ts';

/** The whole of a long body that an embed shows the head of, from the session's own page. */
export async function textFromSession(link: HTMLAnchorElement, head: string): Promise<string> {
  const anchor = link.hash.slice(1);
  const first = await fetchPage(link.pathname);
  const pages = [...first.querySelectorAll<HTMLAnchorElement>('.pager.top a')];
  const address =
    pages[
      pageOfAnchor(
        anchor,
        pages.map(({ dataset }) => dataset.first ?? ''),
      )
    ]?.getAttribute('href');
  const block = (await fetchPage(address ?? link.pathname)).getElementById(anchor);

  const texts = new Set<string>();
  for (const listing of block?.querySelectorAll('.code') ?? []) {
    const shown = listing.querySelector('pre')?.textContent ?? '';
    if (head.startsWith(shown) || shown.startsWith(head)) texts.add(await wholeText(listing));
  }

  const [text, other] = [...texts].filter((whole) => whole.length > head.length && whole.startsWith(head));
  if (text === undefined || other !== undefined) throw new Error('The rest was not found.');
  return text;
}
