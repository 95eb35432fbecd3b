import { sessionPath } from '../../../model/permalinks.ts';
import { base, fetchFresh } from '../entries.ts';
import { loadRest } from '../session/listings.ts';

/** A turn that has replies, as its session's page shows them. */
export interface Exchange {
  address: string;
  number: string;
  prompt: string;
  replies: Element[];
}

async function fetchPage(address: string, signal: AbortSignal): Promise<Document> {
  return new DOMParser().parseFromString(await (await fetchFresh(address, signal)).text(), 'text/html');
}

/** A session's exchanges in order. A very long one has several pages, each fetched only when the reader gets there. */
export async function* exchangesOf(id: string, signal: AbortSignal): AsyncGenerator<Exchange, undefined> {
  let current: Exchange | undefined;

  for (let address: string | null | undefined = sessionPath(base, id); address;) {
    const page = await fetchPage(address, signal);

    for (const turn of page.querySelectorAll('.turn[id]')) {
      const number = turn.id.slice(1);

      // A turn that is cut by the end of a page goes on under the same id.
      if (current?.number !== number) {
        // What an agent says before any prompt goes with the first one, or the two sessions would be out of step.
        const opening: Element[] =
          current && !current.prompt && current.number === '1' ? current.replies.splice(0) : [];
        if (current?.replies.length) yield current;

        const prompt = turn.querySelector(':scope > .prompt > .prose')?.textContent.trim() ?? '';
        current = { address: `${address}#${turn.id}`, number, prompt, replies: opening };
      }

      for (const reply of turn.querySelectorAll(':scope > [data-block="text"]')) {
        for (const listing of reply.querySelectorAll('.code')) while (await loadRest(listing));
        reply.removeAttribute('id');
        current.replies.push(reply);
      }
    }

    address = page.querySelector('.pager a[rel="next"]')?.getAttribute('href');
  }

  if (current?.replies.length) yield current;
}

const paragraphStart = '\u2029';

function textOf(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? '';
  if (node.matches('.caption, .copy')) return '';
  if (node.tagName === 'TR') return `${Array.from(node.children, (cell) => textOf(cell).trim()).join(' | ')}\n`;

  const inside = Array.from(node.childNodes, textOf).join('');
  if (node.matches('li')) return `\n• ${inside.trim()}\n`;
  if (node.matches('p, h3, h4, h5, h6, summary')) return `\n${paragraphStart}${inside}\n`;
  return node.matches('pre, br') ? `\n${inside}\n` : inside;
}

/** A line for each paragraph, list item, table row and line of code. A paragraph's starts with the gap above it. */
export function linesOf(exchange: Exchange | undefined): string[] {
  const lines = exchange?.replies.flatMap((reply) => textOf(reply).split('\n')) ?? [];
  return lines.filter((line) => line.trim()).map((line) => line.replace(paragraphStart, '\n'));
}
