import type { Options } from '../options/schema.ts';
import { ignoringInvisible, throughEscapes } from './disguises.ts';
import { findEmails } from './emails.ts';
import { homeFinder } from './homes.ts';
import { byLandmarks } from './landmarks.ts';
import { findAssignments } from './secrets/assignments.ts';
import { commandSearches } from './secrets/commands.ts';
import { findCopies, findInField } from './secrets/fields.ts';
import { manifestSearch } from './secrets/manifests.ts';
import { positionSearches } from './secrets/positions.ts';
import { privateKeySearch } from './secrets/private-keys.ts';
import { recurrenceFinder } from './secrets/recurrences.ts';
import { findInUrls, requestSearches } from './secrets/requests.ts';
import { findTokens, tokenKinds } from './secrets/tokens.ts';
import { withWrappedRows } from './secrets/wrapped.ts';
import { allOf, homeKind, mergeSpans, replaceSpans, spanAt, spansOutside, type Finder, type Span } from './spans.ts';
import type { Place } from './strings.ts';

type Scrub = (text: string, place: Place) => string;

export interface Rules {
  find: Finder;
  isAllowed(value: string): boolean;
}

// Where two find the same stretch, the earlier names its kind.
const findSecrets: Finder = allOf([
  withWrappedRows((text) => findTokens(text, findSecrets)),
  findInUrls,
  byLandmarks([privateKeySearch, ...requestSearches, ...commandSearches, ...positionSearches, manifestSearch]),
  withWrappedRows(findAssignments),
]);

/** Kinds that only their surroundings give away, and that are therefore looked for again. */
const contextKinds = 'password secret token api-key aws-key credentials url-password cookie signature webhook'.split(
  ' ',
);

/** Only these exact marks are safe from further redaction, so nothing can hide inside a made-up one. */
const ownMark = new RegExp(`\\[REDACTED:(?:${[...tokenKinds, ...contextKinds, 'email', 'custom'].join('|')})\\]`, 'g');

/** Removing one thing can lay bare another, so a string is searched until it is clean, this often at most. */
const mostRounds = 8;

export function compileRules({ patterns, allow }: Options['redact']): Rules {
  const custom = patterns.map(({ source, flags }): Finder => {
    const pattern = new RegExp(source, `${flags}g`);
    return (text) =>
      [...text.matchAll(pattern)].flatMap((match) => (match[0] ? spanAt(match.index, match[0], 'custom') : []));
  });

  const allowed = allow.map(({ source, flags }) => new RegExp(`(?<![^])(?:${source})(?![^])`, flags));

  return {
    find: throughEscapes(allOf([findSecrets, findEmails, ...custom])),
    isAllowed: (value) => allowed.some((pattern) => pattern.test(value)),
  };
}

/** Most of a session's strings are names, paths and commands that it has had before. */
function remembering(find: Finder): Finder {
  const results = new Map<string, Span[]>();

  return (text) => {
    if (text.length > 2000) return find(text);

    let spans = results.get(text);
    if (!spans) results.set(text, (spans = find(text)));
    return spans;
  };
}

/** Removes secrets from the strings of one session, and remembers them for a second pass. */
export function createScrubber(rules: Rules, report: (kind: string, place: Place) => void) {
  const secrets: Span[] = [];
  const findAll = allOf([remembering(rules.find), homeFinder()]);
  const findInText = ignoringInvisible(findAll);

  function remove(text: string, found: Span[], place: Place): string {
    if (found.length === 0) return text;

    const unwanted = found.filter(({ value }) => !rules.isAllowed(value));
    const spans = spansOutside(mergeSpans(unwanted), ownMark, text);

    for (const span of unwanted)
      if (contextKinds.includes(span.kind) && !span.value.includes('[REDACTED')) secrets.push(span);
    for (const { kind, continued } of spans) if (kind !== homeKind && !continued) report(kind, place);
    return replaceSpans(text, spans);
  }

  const scrub: Scrub = (text, place) => {
    const { name, copyOf } = place;
    const findByPlace: Finder | undefined = name
      ? (value) => findInField(name, value)
      : copyOf && ((value) => findCopies(copyOf, value));
    const find = findByPlace ? ignoringInvisible(allOf([findAll, findByPlace])) : findInText;

    for (let round = 0; round < mostRounds; round++) {
      const before = text;
      const found = find(text);
      text = remove(text, found, place);
      if (text === before || found.every(({ kind }) => kind === homeKind)) break;
    }

    return text;
  };

  /** Undefined where no secret was found that could be known again. */
  function secondPass(): Scrub | undefined {
    const findRecurrences = recurrenceFinder(secrets);
    const find = findRecurrences && ignoringInvisible(throughEscapes(findRecurrences));
    if (!find) return undefined;

    return (text, place) => {
      const removed = remove(text, find(text), place);
      return removed === text ? text : scrub(removed, place);
    };
  }

  return { scrub, secondPass };
}
