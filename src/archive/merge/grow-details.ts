import { isDeepStrictEqual } from 'node:util';
import { passagesOf } from '../../model/passages.ts';
import type { Session, Turn } from '../../model/session.ts';
import { leadingPrompt } from '../titles.ts';
import { type GrowOptions, mayReturnUnder } from './grow-turn.ts';
import { type Condition, detailKeys } from './hand-edits.ts';
import { countMarkers, shareMarkers } from './markers.ts';
import { addsWords } from './words.ts';

export interface DetailsContext extends GrowOptions {
  condition: Condition;
  /** The stored turns, once they have grown. */
  turns: Turn[];
  /** The source has text that the stored turns lack. */
  withholds: boolean;
  mayHaveGrown: boolean;
  /** The source is a shorter copy. */
  isBehind: boolean;
}

/** All of a session but its turns. The source's facts are the newer, but a text that a person has changed stays. */
export function growDetails(
  stored: Session,
  given: Session,
  context: DetailsContext,
): { session: Session; condition: Condition } {
  const { condition, turns, reread, withholds, mayHaveGrown, isBehind } = context;
  const [kept, source] = shareMarkers<Session>(
    { ...stored, turns: [] },
    { ...given, turns: [] },
    mayReturnUnder(context),
  );
  if (isBehind) return { session: { ...kept, turns }, condition };

  const continues = [...new Set([kept.continues ?? [], source.continues ?? []].flat())];
  const session: Session = {
    ...kept,
    ...Object.fromEntries(Object.entries(source).filter(([, value]) => value !== null)),
    format: stored.format,
    author: kept.author ?? source.author,
    project: kept.project ?? source.project,
    startedAt: stored.startedAt ?? source.startedAt,
    zoneUnknown: (stored.startedAt ? stored : source).zoneUnknown,
    models: [...new Set([...kept.models, ...source.models])],
    ...(continues.length > 0 && { continues }),
    tags: { ...kept.tags, ...source.tags },
    turns,
  };

  function staysAsStored(key: (typeof detailKeys)[number]): boolean {
    if (reread || isDeepStrictEqual(kept[key], session[key])) return false;
    if (condition === 'edited') return true;

    if (key !== 'title') {
      const mayBeEdited = condition === 'unchecked' && !mayHaveGrown && kept[key] !== undefined;
      return (
        countMarkers(kept[key]) > countMarkers(session[key]) || (mayBeEdited && addsWords(kept[key], session[key]))
      );
    }

    // A new title may quote what the stored turns no longer say.
    const lacksText = withholds || countMarkers(turns) > countMarkers(given.turns);
    if (
      lacksText &&
      addsWords(JSON.stringify([kept.title, turns]).toLowerCase(), { subject: session.title.toLowerCase() })
    )
      return true;
    return condition === 'unchecked' && !isQuoted(kept.title, stored);
  }

  const staying = detailKeys.filter(staysAsStored);
  return {
    session: { ...session, ...Object.fromEntries(staying.map((key) => [key, kept[key]])) },
    condition: staying.length > 0 ? condition : 'intact',
  };
}

/** Whether a title was made from the session's own words or time, and so not written by a person. */
function isQuoted(title: string, session: Session): boolean {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const wanted = wordsOf(title);

  // Opening a file of version 1 takes the wrappers off its prompts, which its title may still have.
  const asked = wordsOf(leadingPrompt(session)?.text ?? '').join(' ');
  if (title.endsWith('…') || (asked.length > 10 && wanted.join(' ').endsWith(asked))) return true;

  const passages = passagesOf(session)
    .filter(({ role }) => role !== 'output' && role !== 'thinking')
    .take(40);

  return [
    session.id,
    session.startedAt?.replace('T', ' ').replace(/:\d\d\..*/, '') ?? '',
    ...passages.map(({ text }) => text),
  ].some((text) => {
    // Markup, such as a link's address, may stand between the words.
    let found = 0;
    for (const word of wordsOf(text.slice(0, 4000))) if (word === wanted[found]) found++;
    return found === wanted.length;
  });
}
