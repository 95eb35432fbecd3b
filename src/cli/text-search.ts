import type { Archive, Site } from '../archive/archive.ts';
import { type Passage, passagesOf } from '../model/passages.ts';
import { permalink } from '../model/permalinks.ts';
import { escapeRegExp } from '../model/text.ts';
import type { Summary } from '../model/summary.ts';

/** A line that holds the text, at `line.slice(start, end)`. */
interface Hit extends Omit<Passage, 'text'> {
  line: string;
  start: number;
  end: number;
}

export type TextFinder = ((id: string) => Hit[]) & { pattern: RegExp };

/** Finds an exact substring in a session, once for each line that holds it. */
export function finderOf(archive: Archive, text: string, { ignoreCase = false }): TextFinder {
  const pattern = new RegExp(escapeRegExp(text), ignoreCase ? 'gi' : 'g');
  const mayHold = quickLook(text, ignoreCase);

  const find = (id: string) => {
    if (!mayHold(archive.bytes(id))) return [];
    return [...passagesOf(archive.load(id))].flatMap((passage) => hitsIn(passage, pattern));
  };
  return Object.assign(find, { pattern });
}

/** One result a turn, which shows the conversation where that matches too. */
export function resultsOf({ id, title }: Summary, hits: Hit[], { options }: Site) {
  if (hits.length === 0) return [];

  return [...Map.groupBy(hits, ({ anchor }) => anchor.replace(/-.*/, ''))].flatMap(([turn, lines]) => {
    const hit = lines.find(({ role }) => role === 'prompt' || role === 'reply') ?? lines[0];
    if (!hit) return [];

    const place = { url: permalink(options, id, turn), turn: Number(turn.slice(1)), anchor: hit.anchor };
    return { id, title, ...place, role: hit.role, excerpt: excerptOf(hit), lines: lines.length };
  });
}

/** The match with a little of its line on each side. */
function excerptOf({ line, start, end }: Hit): string {
  const [from, to] = [Math.max(0, start - 40), end + 60];
  const kept = line.slice(from, to).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  return `${from > 0 ? '…' : ''}${kept.trim()}${to < line.length ? '…' : ''}`;
}

/** Rules a session out by its stored JSON, which is far quicker than parsing it. */
function quickLook(text: string, ignoreCase: boolean): (json: Buffer) => boolean {
  // A passage joins stored strings with line feeds and `: `, so only the fragments between them are stored whole.
  const fragments = text.split(/\n|:(?: |$)|^ /).map((fragment) => JSON.stringify(fragment).slice(1, -1));
  const longest = fragments.reduce((a, b) => (b.length > a.length ? b : a));

  const exact = Buffer.from(longest);
  const anyCase = new RegExp(escapeRegExp(longest), 'i');
  const colourCode = Buffer.from('\\u001b');

  return (json) => (ignoreCase ? anyCase.test(json.toString()) : json.includes(exact)) || json.includes(colourCode);
}

function hitsIn({ anchor, role, text }: Passage, pattern: RegExp): Hit[] {
  const hits: Hit[] = [];
  pattern.lastIndex = 0;

  for (let match; (match = pattern.exec(text));) {
    const lineStart = match.index === 0 ? 0 : text.lastIndexOf('\n', match.index - 1) + 1;
    const nextBreak = text.indexOf('\n', pattern.lastIndex);
    const lineEnd = nextBreak === -1 ? text.length : nextBreak;

    const line = text.slice(lineStart, lineEnd);
    hits.push({ anchor, role, line, start: match.index - lineStart, end: pattern.lastIndex - lineStart });
    pattern.lastIndex = lineEnd;
  }

  return hits;
}
