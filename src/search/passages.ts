import { loadBody } from '../archive/bodies.ts';
import { plainPrompt, plainText } from '../markdown/plain-text.ts';
import { passagesOf } from '../model/passages.ts';
import { turnAnchor } from '../model/walk.ts';
import type { Document } from './documents.ts';
import { type Role, type StoredPassage, tierOf, tiers } from './layout.ts';

/** In characters. A reader fetches about this much text to see one hit. */
export const textFileSize = 40_000;

const overlap = 1000;

const asShown: Partial<Record<Role, (text: string) => string>> = {
  prompt: plainPrompt,
  reply: plainText,
  thinking: plainText,
};

function readPassages({ info, body }: Document): StoredPassage[] {
  if (typeof body === 'string') {
    return [
      ['', 'title', info.title],
      ['', 'page', body],
    ];
  }

  const session = loadBody(body);
  const start = session.turns[0] ? turnAnchor(session.turns[0]) : '';
  const tags = Object.entries(info.tags).map(([key, value]) => (value ? `${key}:${value}` : key));
  const transcript = Array.from(passagesOf(session), ({ anchor, role, text }): StoredPassage => {
    return [anchor, role, asShown[role]?.(text) ?? text];
  });

  return [
    [start, 'title', info.title],
    [start, 'note', session.note ?? ''],
    [start, 'tag', tags.join('\n')],
    [start, 'id', `${info.id}\n${session.agentId ?? ''}`],
    ...transcript,
    [start, 'input', session.command ?? ''],
  ];
}

/** A document's distinct lines, tier by tier, each where it ranks best. No passage is longer than a text file. */
export function indexedPassages(document: Document): StoredPassage[] {
  const rank = ([, role]: StoredPassage) => tiers.indexOf(tierOf[role]);
  const seen = new Set<string>();
  const passages: StoredPassage[] = [];

  for (const [anchor, role, text] of readPassages(document).sort((a, b) => rank(a) - rank(b))) {
    let open: StoredPassage | undefined;

    for (const line of linesOf(text)) {
      if (!line || seen.has(line)) continue;
      // A title is often the first prompt, which is still to be found as one.
      if (tierOf[role] !== 'heading') seen.add(line);

      if (open && open[2].length + line.length < textFileSize) open[2] += `\n${line}`;
      else passages.push((open = [anchor, role, line]));
    }
  }

  return passages;
}

/** A line that no text file could hold becomes several, which overlap so that a match across a cut is whole in one. */
function* linesOf(text: string): Generator<string> {
  for (const line of text.split('\n')) {
    yield line.slice(0, textFileSize).trim();

    for (let end = textFileSize; end < line.length; end += textFileSize - overlap) {
      const window = line.slice(end - overlap, end - overlap + textFileSize);
      yield window.replace(/^\w{1,100}/, '').trim();
    }
  }
}
