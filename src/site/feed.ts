import { printable } from '../model/text.ts';
import { facetValues } from '../model/filters.ts';
import { permalink, type SiteAddress } from '../model/permalinks.ts';
import type { Summary } from '../model/summary.ts';
import { html as xml, type Markup } from './markup.ts';

const feedLength = 50;

// Atom requires a time, and that of the build would make every build differ.
const noTime = new Date(0).toISOString();
const updatedAt = ({ endedAt, startedAt }: Summary) => endedAt ?? startedAt ?? noTime;

function entry(summary: Summary, site: SiteAddress): Markup {
  const { id, title, outcome, author, startedAt } = summary;
  const terms = (['project', 'provider', 'model'] as const).flatMap((facet) => facetValues(summary, facet));

  // The id is not the permalink, so that readers show nothing twice when the site moves.
  const elements = [
    xml`<id>urn:threadpress:session:${id}</id>`,
    xml`<title>${title}</title>`,
    xml`<link href="${permalink(site, id)}"/>`,
    startedAt && xml`<published>${startedAt}</published>`,
    xml`<updated>${updatedAt(summary)}</updated>`,
    author && xml`<author><name>${author}</name></author>`,
    terms.map((term) => xml`<category term="${term}"/>`),
    outcome && xml`<summary>${outcome}</summary>`,
  ];

  return xml`<entry>${elements}</entry>\n`;
}

/** An Atom feed of the first sessions given. Without `siteUrl`, its links are relative to the feed's own address. */
export function feedOf(summaries: Summary[], site: SiteAddress & { title: string }): string {
  const newest = summaries.slice(0, feedLength);
  const home = (site.siteUrl ?? '') + site.base;

  const feed = xml`<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>${site.siteUrl ? home : `urn:threadpress:site:${encodeURIComponent(site.title)}`}</id>
<title>${site.title}</title>
<link href="${home}"/>
<link rel="self" href="${home}feed.xml"/>
<updated>${newest.map(updatedAt).sort().at(-1) ?? noTime}</updated>
<author><name>${site.title}</name></author>
${newest.map((summary) => entry(summary, site))}</feed>
`;

  return printable(feed.markup);
}
