import type { Options } from '../options/schema.ts';
import { clean, unusualCharacter } from './clean.ts';
import { hasInvisible, ignoringInvisible, throughEscapes } from './disguises.ts';
import { findEmails } from './emails.ts';
import { homeFinder } from './homes.ts';
import { keywordPrefilter } from './keywords.ts';
import { loginFinder, loginFolderSearch, loginKind } from './logins.ts';
import { findInAnswer } from './secrets/answers.ts';
import { assignmentSearch } from './secrets/assignments.ts';
import { commandSearches } from './secrets/commands.ts';
import { findCopies, findInField } from './secrets/fields.ts';
import { findByAppearance } from './secrets/nearby.ts';
import { phraseSearches } from './secrets/shapes/phrases.ts';
import { positionSearches } from './secrets/positions.ts';
import { privateKeySearch } from './secrets/shapes/private-keys.ts';
import { recurrenceFinder } from './secrets/recurrences.ts';
import { tableSearches } from './secrets/tables.ts';
import { findTokens, tokenKinds } from './secrets/shapes/tokens.ts';
import { findInUrls } from './secrets/shapes/urls.ts';
import { withWrappedRows } from './secrets/shapes/wrapped.ts';
import {
  allOf,
  homeKind,
  mergeDetections,
  replaceDetections,
  detectionAt,
  detectionsOutside,
  type Finder,
  type Detection,
} from './detections.ts';
import type { Place } from './strings.ts';

type Scrub = (text: string, place: Place) => string;

export interface Rules {
  /** The site's own patterns. */
  findCustom: Finder;
  /** Those, secrets and e-mail addresses. */
  find: Finder;
  isAllowed(value: string): boolean;
}

const placeSearches = [privateKeySearch, ...positionSearches, ...commandSearches, assignmentSearch];

// Where two find the same stretch, the earlier names its kind.
const findSecrets: Finder = withWrappedRows(
  allOf([
    (text) => findTokens(text, findSecrets),
    findInUrls,
    keywordPrefilter([...placeSearches, ...tableSearches, ...phraseSearches, loginFolderSearch]),
    findByAppearance,
  ]),
);

const findPlainSecrets: Finder = allOf([
  (text) => findTokens(text, findPlainSecrets, true),
  findInUrls,
  keywordPrefilter(placeSearches),
]);

/** For session ids, which permalinks are made of. They guess at nothing, and must not change. */
export const idRules: Rules = {
  findCustom: () => [],
  find: throughEscapes(allOf([findPlainSecrets, findEmails])),
  isAllowed: () => false,
};

/** Kinds that only their surroundings give away, and that are therefore looked for again. */
const contextKinds = 'password secret token api-key aws-key credentials url-password cookie signature webhook'.split(
  ' ',
);

/** Only these exact markers are safe from further redaction, so nothing can hide inside a made-up one. */
const ownMarker = new RegExp(
  `\\[REDACTED:(?:${[...tokenKinds, ...contextKinds, loginKind, 'email', 'custom', 'hidden'].join('|')})\\]`,
  'g',
);

/** Removing one thing can lay bare another, so a string is searched until it is clean, this often at most. */
const mostRounds = 8;

export function compileRules({ patterns, allow }: Options['redact']): Rules {
  const custom = patterns.map(({ source, flags }): Finder => {
    const pattern = new RegExp(source, `${flags}g`);
    return (text) =>
      [...text.matchAll(pattern)].flatMap((match) => (match[0] ? detectionAt(match.index, match[0], 'custom') : []));
  });

  const allowed = allow.map(({ source, flags }) => new RegExp(`(?<![^])(?:${source})(?![^])`, flags));

  return {
    findCustom: allOf(custom),
    find: throughEscapes(allOf([findSecrets, findEmails, ...custom])),
    isAllowed: (value) => allowed.some((pattern) => pattern.test(value)),
  };
}

/** Most of a session's strings are ones that it has had before. */
function remembering(find: Finder): Finder {
  const results = new Map<string | number, { text: string; detections: Detection[] }>();

  return (text) => {
    // Comparing a long string with one of its length is quicker than hashing it.
    const key = text.length > 200 ? text.length : text;

    let known = results.get(key);
    if (known?.text !== text) results.set(key, (known = { text, detections: find(text) }));
    return known.detections;
  };
}

function findByPlace(text: string, { name, copyOf, answers }: Place): Detection[] {
  if (copyOf) return findCopies(copyOf, text);
  return [
    ...(name ? findInField(name, text) : []),
    ...(answers && !/\b(?:id|time|code|count)\b/i.test(name ?? '') ? findInAnswer(answers, text) : []),
  ];
}

/** Removes secrets from the strings of one session, and remembers them for a second pass. */
export function createScrubber(rules: Rules, report: (kind: string, place: Place) => void, cwd?: string) {
  const secrets: Detection[] = [];
  const scrubbed: string[] = [];
  const homes = homeFinder(cwd);
  const findAnywhere = remembering(rules.find);

  // Home folders go first, as that brings other words closer together. A site's pattern may name one, so it goes too.
  const findFirst: Finder = (text) => {
    const found = homes.find(text);
    return found.length > 0 ? found.concat(rules.findCustom(text)) : found;
  };

  function remove(text: string, found: Detection[], place: Place): string {
    if (found.length === 0) return text;

    const unwanted = found.filter(({ value }) => !rules.isAllowed(value));
    const detections = detectionsOutside(mergeDetections(unwanted), ownMarker, text);

    for (const detection of unwanted)
      if (!detection.isGuess && contextKinds.includes(detection.kind) && !detection.value.includes('[REDACTED'))
        secrets.push(detection);
    for (const { kind, continued } of detections) if (kind !== homeKind && !continued) report(kind, place);
    return replaceDetections(text, detections);
  }

  const scrub: Scrub = (given, place) => {
    const isUnusual = unusualCharacter.test(given);
    let text = isUnusual ? clean(given, place.keepColours) : given;

    const find: Finder =
      (place.name ?? place.copyOf ?? place.answers)
        ? (value) => findAnywhere(value).concat(findByPlace(value, place))
        : findAnywhere;
    const [first, rest] =
      isUnusual && hasInvisible(text) ? [ignoringInvisible(findFirst), ignoringInvisible(find)] : [findFirst, find];

    for (let round = 0; round < mostRounds; round++) {
      const before = remove(text, first(text), place);
      text = remove(before, rest(before), place);
      if (text === before) break;
    }

    scrubbed.push(text);
    return text;
  };

  /** Removes what the first pass learned. Undefined where that is nothing. */
  function secondPass(): Scrub | undefined {
    const login = homes.login();
    const naming = login ? scrubbed.filter((text) => text.includes(login)) : [];
    const findLogin = login && naming.length > 0 ? loginFinder(login) : undefined;
    const findAccount = findLogin && ignoringInvisible(allOf([homes.find, throughEscapes(findLogin)]));

    const findRecurrences = recurrenceFinder(secrets);
    const findSecret = findRecurrences && ignoringInvisible(throughEscapes(findRecurrences));
    if (!findSecret && !naming.some((text) => findAccount?.(text).length)) return undefined;

    return (text, place) => {
      const accounts = findAccount && !place.isAttribution && text.includes(login ?? '') ? findAccount(text) : [];
      const removed = remove(text, accounts.concat(findSecret?.(text) ?? []), place);
      return removed === text ? text : scrub(removed, place);
    };
  }

  return { scrub, secondPass };
}
