import { randomBytes } from 'node:crypto';
import { digestOf } from '../../cache/store.ts';
import { escapeRegExp, stripColours } from '../../model/text.ts';
import { passagesOf } from '../../model/passages.ts';
import type { Session, Turn } from '../../model/session.ts';
import { redactionMarker, redactionMarkerPattern } from '../../redact/markers.ts';
import { mapStrings } from '../../redact/strings.ts';
import { detailKeys } from '../merge/hand-edits.ts';
import type { HiddenText, TextPlace } from '../records/retractions.ts';
import { titleOf } from '../titles.ts';
import { isSameSecond } from './turns.ts';

// Whatever could recognise a short text anywhere could also confirm a guess at it. So a record says only where the text
// stands. Any copy that holds the text gives it away at that place, and it is then removed from all of that copy.

export const hiddenMarker = redactionMarker('hidden');

/** The source of a pattern, with no group, for a marker of any kind. */
export const anyMarker = redactionMarkerPattern.source.replace('(', '(?:');

const contextLength = 32;
const mostPlaces = 6;

/** Text of the same length with only spacing, common punctuation and initials left: `Ask Bo, 42` is `A-- B-, --`. */
function outlineOf(text: string): string {
  return text.replace(/(?<=\s)\p{L}|([^\s"'`:=,./()])/gu, (kept, masked) =>
    masked ? '-'.repeat(masked.length) : kept,
  );
}

/** The texts of a turn, or of the session's details, each between line breaks. */
function textsOf(session: Session, turns: Turn[] | undefined): string[] {
  const details = [...detailKeys, 'project', 'author', 'note'] as const;
  const texts = turns
    ? [...passagesOf({ turns })].map(({ text }) => text)
    : details.flatMap((key) => (key === 'tags' ? Object.entries(session.tags).flat() : session[key]));
  return texts.flatMap((text) => (text ? `\n${text}\n` : []));
}

/** All that stands in surroundings like those of a place, in order. A marker counts, as it may once have been a match. */
function* matchesOf(texts: string[], { before, after, length }: Omit<TextPlace, 'skip'>): Generator<string> {
  for (const text of texts) {
    const outline = outlineOf(text);

    for (
      let index = outline.indexOf(before);
      index !== -1 && index + before.length < text.length;
      index = outline.indexOf(before, index + 1)
    ) {
      const start = index + before.length;
      if (
        text.slice(Math.max(0, start - hiddenMarker.length + 1), start + hiddenMarker.length - 1).includes(hiddenMarker)
      )
        continue;

      const isHidden = text.startsWith(hiddenMarker, start);
      const end = start + (isHidden ? hiddenMarker.length : length);
      const isAltered = isHidden && text.slice(end, end + after.length + 9).includes('[REDACTED:');
      if (isAltered || outline.startsWith(after, end)) yield text.slice(start, end);
    }
  }
}

function turnsAt({ turns }: Session, { turn, at }: Pick<TextPlace, 'turn' | 'at'>): Turn[] | undefined {
  if (turn === undefined) return undefined;
  return turns.filter((candidate) => (at ? isSameSecond(candidate.at, at) : candidate.number === turn));
}

function* placesIn(session: Session, turn: Turn | undefined, pattern: RegExp, spelling?: string): Generator<TextPlace> {
  const scope = { ...(turn && { turn: turn.number }), ...(turn?.at && { at: turn.at }) };
  // Other rules may redact the surroundings otherwise, so they stop at a marker, a home folder or the text itself.
  const boundary = new RegExp(`${anyMarker}|~|${pattern.source}`, pattern.flags);

  for (const text of textsOf(session, turn && [turn])) {
    const matches = text.matchAll(pattern).filter(([found]) => spelling === undefined || found === spelling);

    for (const { index, 0: found } of matches.take(2)) {
      const end = index + found.length;
      const reach = (side: string, which: number) =>
        Math.min(contextLength, side.split(boundary).at(which)?.length ?? 0);
      const outline = outlineOf(text);
      const before = outline.slice(index - reach(text.slice(0, index), -1), index);
      const after = outline.slice(end, end + reach(text.slice(end), 0));

      const place = { ...scope, before, after, length: found.length };
      const skip = [...matchesOf(textsOf(session, turnsAt(session, scope)), place)].indexOf(found);
      if (skip !== -1) yield { ...place, skip };
    }
  }
}

const isTooLongToGuess = (text: string) => text.length >= 60 || (/^\S{24,}$/.test(text) && /\d\D+\d\D+\d/.test(text));
const sumOf = (text: string) => text.split('').reduce((sum, unit) => sum + unit.charCodeAt(0), 0);

/** The record of a text that is to be hidden. Undefined if the session does not hold it. */
export function describeText(session: Session, text: string): HiddenText | undefined {
  if (!text.trim()) return undefined;
  const pattern = patternOf(text);
  const placesOf = (spelling?: string) =>
    [...session.turns, undefined]
      .values()
      .flatMap((turn) => placesIn(session, turn, pattern, spelling).take(3))
      .take(10 * mostPlaces)
      .toArray();
  const all = placesOf();
  if (all.length === 0) return undefined;

  // A place that its surroundings alone single out holds in every format. The first is in every shorter copy.
  // Those with the given spelling lead, since the spelling that is read there is the one that goes inside longer words.
  const unique = [...placesOf(text), ...all].filter(({ skip }) => skip === 0);
  const distinct = (list: TextPlace[]) => [...new Map(list.map((place) => [JSON.stringify(place), place])).values()];
  const places = distinct([...distinct(unique).slice(0, mostPlaces), ...all.slice(0, 1)]);
  if (!isTooLongToGuess(text)) return { id: session.id, kind: 'text', places };

  const salt = randomBytes(8).toString('hex');
  return {
    id: session.id,
    kind: 'text',
    places,
    digest: { salt, digest: digestOf(salt + text), length: text.length, sum: sumOf(text) },
  };
}

function findByDigest(texts: string[], { salt, digest, length, sum }: NonNullable<HiddenText['digest']>): string[] {
  for (const text of texts) {
    for (let start = 0, rolling = sumOf(text.slice(0, length)); start + length <= text.length; start++) {
      const candidate = rolling === sum && text.slice(start, start + length);
      if (candidate && digestOf(salt + candidate) === digest) return [candidate];
      rolling += text.charCodeAt(start + length) - text.charCodeAt(start);
    }
  }
  return [];
}

/** What a hide names in one copy of a session. In another session than its own, only a repeated turn counts. */
export function findHiddenText(session: Session, { places, digest }: HiddenText, isOwn: boolean): string[] {
  const found = isOwn && digest ? findByDigest(textsOf(session, session.turns), digest) : [];
  if (found.length > 0) return found;

  for (const place of places) {
    const isDistinctive = place.skip === 0 && place.before.length + place.after.length >= 16;
    if (!isOwn && !(place.at && isDistinctive)) continue;

    // Another format may time or number the turn otherwise.
    const scopes = [turnsAt(session, place)];
    if (isOwn && scopes[0]) scopes.push(turnsAt(session, { turn: place.turn }), isDistinctive ? session.turns : []);

    const [text] = scopes.values().flatMap((turns) => matchesOf(textsOf(session, turns), place).drop(place.skip));
    // The first place that gives a text settles it. Those after it are only there for a copy that lacks this one.
    if (text?.trim() && !text.includes(hiddenMarker)) return [text];
  }
  return [];
}

/** The text as it is given, wherever it stands, and as whole words in any letter case and spacing, also in camel case. */
function patternOf(text: string): RegExp {
  const anyCase = [...text.trim()].map((letter) => {
    const forms = new Set(
      [letter, letter.toLowerCase(), letter.toUpperCase()].filter((form) => form.length === letter.length),
    );
    return forms.size > 1 ? `[${[...forms].join('')}]` : escapeRegExp(letter);
  });

  const words = anyCase.join('').replace(/\s+/g, '\\s+');
  const hump = String.raw`(?<=\p{Ll})(?=\p{Lu})`;
  const [start, end] = [String.raw`(?<![\p{L}\p{N}])`, String.raw`(?![\p{L}\p{N}])`];
  return new RegExp(`${escapeRegExp(text)}|(?:${start}|${hump})${words}(?:${end}|${hump})`, 'gu');
}

/** Replaces these texts in a string. It leaves markers whole, and finds a text that colour codes split. */
export function textHider(hidden: string[]): (text: string) => string {
  const longestFirst = [...new Set(hidden)].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`${longestFirst.map((text) => patternOf(text).source).join('|')}|(${anyMarker})`, 'gu');
  const hide = (text: string) => text.replace(pattern, (_, marker) => marker ?? hiddenMarker);

  return (text) => {
    const result = hide(text);
    const plain = stripColours(result);
    return plain === result || hide(plain) === plain ? result : hide(plain);
  };
}

export function hideText<Whole extends Session>(session: Whole, hidden: string[]): Whole {
  if (hidden.length === 0) return session;

  const { id, format, continues, continuedBy, movedAnchors } = session;
  const result = { ...(mapStrings(session, textHider(hidden)) as Whole), id, format };
  Object.assign(result, continues && { continues }, continuedBy && { continuedBy }, movedAnchors && { movedAnchors });

  // A title may end in the middle of the text.
  return session.title.endsWith('…') ? { ...result, title: titleOf({ ...result, title: '' }) } : result;
}
