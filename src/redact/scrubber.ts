import type { Options } from '../options/schema.ts';
import { ignoringInvisible, throughEscapes } from './disguises.ts';
import { findEmails } from './emails.ts';
import { homeFinder } from './homes.ts';
import { findAssignments, findInField } from './secrets/assignments.ts';
import { findInCommands } from './secrets/commands.ts';
import { findPrivateKeys } from './secrets/private-keys.ts';
import { recurrenceFinder } from './secrets/recurrences.ts';
import { findInRequests } from './secrets/requests.ts';
import { findTokens, tokenKinds } from './secrets/tokens.ts';
import { homeKind, mergeSpans, replaceSpans, spanAt, spansOutside, type Finder, type Span } from './spans.ts';
import type { Place } from './strings.ts';

type Scrub = (text: string, place: Place) => string;

export interface Rules {
  find: Finder;
  isAllowed(value: string): boolean;
}

// Where two find the same stretch, the earlier names its kind.
const finders = [findPrivateKeys, findTokens, findInRequests, findInCommands, findAssignments, findEmails];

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

  const all = [...finders, ...custom];
  const allowed = allow.map(({ source, flags }) => new RegExp(`(?<![^])(?:${source})(?![^])`, flags));

  return {
    find: throughEscapes((text) => all.reduce<Span[]>((spans, find) => joined(spans, find(text)), [])),
    isAllowed: (value) => allowed.some((pattern) => pattern.test(value)),
  };
}

const joined = (spans: Span[], more: Span[]) => (more.length === 0 ? spans : spans.concat(more));

/** Removes secrets from the strings of one session, and remembers them for a second pass. */
export function createScrubber(rules: Rules, report: (kind: string, place: Place) => void) {
  const secrets: Span[] = [];
  const findHomes = homeFinder();
  const findAll: Finder = (text) => joined(rules.find(text), findHomes(text));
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
    const { name } = place;
    const find = name ? ignoringInvisible((value) => joined(findAll(value), findInField(name, value))) : findInText;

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
