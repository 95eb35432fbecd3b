import type { Excerpt } from '../../../export/excerpt.ts';
import { redactionNote } from '../../../export/selection.ts';
import type { Turn } from '../../../model/session.ts';
import { blockAnchor, turnAnchor } from '../../../model/walk.ts';
import { highlight } from '../session/highlight.ts';
import { loadRest } from '../session/listings.ts';

const policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/** Longer code stays plain, as colouring it would take minutes. In characters. */
const longestHighlighted = 50_000;

/**
 * The session as one file that runs no script and asks the network for nothing. It is put together from the site's own
 * pages, so it has the team's components and styles.
 */
export async function htmlFile(excerpt: Excerpt, isConversation: boolean): Promise<string> {
  const pageLinks = [...document.querySelectorAll<HTMLAnchorElement>('.pager.top a')];
  const paths = pageLinks.length > 0 ? pageLinks.map(({ pathname }) => pathname) : [location.pathname];
  const pages = await Promise.all(paths.map(async (path) => parse(await (await load(path)).text())));

  const [first = parse('')] = pages;
  const file = parse('<!doctype html><html lang="en"><meta charset="utf-8"><main id="main">');
  const create = (tag: string, properties: object, ...children: (Node | string | null | false)[]) => {
    const element = Object.assign(file.createElement(tag), properties);
    element.append(...children.flatMap((child) => child || []));
    return element;
  };

  // The page's header, summary and outline speak of the whole session, so an excerpt has none of them.
  const { session, permalink, notes, redactions } = excerpt;
  const isWhole = notes.length === 0;
  const header =
    (isWhole && first.querySelector('.session-header')) ||
    create('header', { className: 'session-header' }, create('h1', {}, session.title));
  const outline = isWhole && pages.length === 1 ? [...first.querySelectorAll('.outline-button, #outline')] : [];

  // The buttons are followed by the titles of other sessions.
  for (const element of header.querySelectorAll('.session-actions, .session-actions ~ *')) element.remove();
  header.append(
    create('p', { className: 'note' }, 'Published at ', create('a', { href: permalink }, permalink)),
    ...[...notes, redactionNote(redactions)].map((note) => create('p', { className: 'note' }, note)),
  );

  const transcript = create('div', { className: 'transcript' }, ...chosenTurns(pages, session.turns, isConversation));
  const article = create('article', {}, header, isWhole && first.querySelector('.glance'), transcript);
  file
    .querySelector('main')
    ?.append(create('div', { className: outline.length > 0 ? 'session outlined' : 'session' }, article, ...outline));

  await inlineContent(file);
  rewriteLinks(file, paths, permalink ?? location.href);

  file.documentElement.dataset.provider = document.documentElement.dataset.provider ?? '';
  file.head.append(
    create('meta', { httpEquiv: 'Content-Security-Policy', content: policy }),
    ...first.querySelectorAll('meta:is([name=viewport], [name=robots], [name=referrer])'),
    create('title', {}, session.title),
  );

  // The style sheet is added as text, since this page's own policy refuses a style element.
  const styles = `<style>${await siteStyles()}\n:root { --bar-height: 0rem; }</style>`;
  return `<!doctype html>\n${file.documentElement.outerHTML.replace('</head>', () => `${styles}</head>`)}\n`;
}

const parse = (html: string) => new DOMParser().parseFromString(html, 'text/html');

const loadFailure = () => new Error('Part of the session could not be loaded. Reload the page.');

async function load(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw loadFailure();
  return response;
}

/** A long turn has a section on each of several pages, and these are joined. */
function chosenTurns(pages: Document[], turns: Turn[], isConversation: boolean): Element[] {
  const byAnchor = new Map(turns.map((turn) => [turnAnchor(turn), turn]));
  const sections = new Map<string, Element>();

  for (const section of pages.flatMap((page) => [...page.querySelectorAll('.transcript > .turn')])) {
    const turn = byAnchor.get(section.id);
    if (!turn) continue;
    if (isConversation) keepConversation(section, turn);

    const earlier = sections.get(section.id);
    if (earlier) earlier.append(...section.querySelectorAll(':scope > :not(h2)'));
    else sections.set(section.id, section);
  }

  return [...sections.values()];
}

/** Keeps the turn's heading and prompt, and the blocks that the excerpt has. */
function keepConversation(section: Element, turn: Turn): void {
  const children = [...section.children];
  const firstBlock = children.findIndex((child) => child.matches('.run, .anchor[href*="-"]'));
  const opening = children.slice(0, firstBlock === -1 ? undefined : firstBlock);

  const blocks = turn.blocks.flatMap((block, index) => {
    const element = block.type !== 'omitted' && section.querySelector(`#${blockAnchor(section.id, index)}`);
    return element ? [element] : [];
  });

  section.replaceChildren(...opening.filter((child) => !child.matches('[data-block=notice]')), ...blocks);
}

/** Brings in what the page loads only when it is looked at: the rest of long output, colours and images. */
async function inlineContent(file: Document): Promise<void> {
  for (const block of file.querySelectorAll('.code')) {
    while (await loadRest(block));
    if (block.querySelector('.more')) throw loadFailure();
  }

  const code = [...file.querySelectorAll<HTMLElement>('code[data-language]')];
  await Promise.all(code.filter(({ textContent }) => textContent.length <= longestHighlighted).map(highlight));

  for (const image of file.querySelectorAll<HTMLImageElement>('img:not([src^="data:"])')) {
    const blob = await (await load(image.getAttribute('src') ?? '')).blob();
    const reader = new FileReader();
    await new Promise((resolve) => Object.assign(reader, { onloadend: resolve }).readAsDataURL(blob));

    image.src = String(reader.result);
    image.closest('.picture > a')?.replaceWith(image);
  }
}

/** A link to one of the session's own pages now leads within the file, and any other to the site. */
function rewriteLinks(file: Document, paths: string[], permalink: string): void {
  for (const link of file.querySelectorAll('a[href^="/"]')) {
    const { pathname, hash, href } = new URL(link.getAttribute('href') ?? '', permalink);
    link.setAttribute('href', hash && paths.includes(pathname) ? hash : href);
  }
}

async function siteStyles(): Promise<string> {
  const sheets = [...document.querySelectorAll<HTMLLinkElement>('link[rel=stylesheet], style')];
  const texts = await Promise.all(
    sheets.map(async ({ href, textContent }) => (href ? (await load(href)).text() : textContent)),
  );
  return texts.join('\n').replaceAll('</style', '<\\/style');
}
