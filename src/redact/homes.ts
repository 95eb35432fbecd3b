import { wordSet } from '../model/word-set.ts';
import { endOf, matchAt, matches } from './patterns.ts';
import { homeKind, spanAt, type Finder, type Span } from './spans.ts';

// As written, escaped in JSON, or encoded in a URL.
const slash = String.raw`(?:\\{0,8}/|\\{1,8}|%2[Ff]|%5[Cc])`;
const letters = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{N}\p{M}_.@~-]|%(?!2[0-9A-Fa-f]|5[Cc]|0)[0-9A-F]{2}|'(?=\p{Lu})){0,63}(?<![._])`;
const space = String.raw`(?: |%20|\\ )`;
const separator = String.raw`(?=[\\/]|%2[Ff]|%5[Cc])`;

const folder = /(?:[Uu]sers|USERS|home\d?|root)(?![A-Za-z])/g;

const lookingBack = (source: string) => new RegExp(`(?<=(${source}))`, 'y');
const drive = lookingBack(
  String.raw`(?:/?(?<![A-Za-z](?<!\\[nt]))[A-Za-z](?::|%3[Aa])|(?:/mnt|/cygdrive|(?<![\w.]))/[a-z])${slash}{1,2}`,
);
const mount = [
  String.raw`/System/Volumes/Data|/Volumes/[^/\n]{1,40}`,
  String.raw`/(?:nfs|net|afs|mnt|media|gpfs|lustre)\d?(?:/[\w.-]{1,40}){0,2}`,
  String.raw`/(?:var|usr|export|data|scratch|storage|cluster|shared|host|local)\d?`,
  String.raw`\\{2,4}wsl[$.a-z]{1,10}\\{1,2}[\w.-]{1,40}`,
].join('|');
const top = lookingBack(`(?:${mount})?${slash}`);

/** A path starts after anything but a piece of another path or a host; and after `\n`, `-I`, a diff's `a` and such. */
const pathStart =
  /(?<![\w.~<})\]*-])|(?<=\\[nrt]|%[0-9A-F]{2}|\s-[A-Za-z]|(?:^|\s)[ab]|(?:^|\n)-|@fs|\/\/file|\.\.|\[[\d;]{1,12}m|:-|-remote(?:\+|%2B)[\w.-]{1,60})/y;

/** In Markdown's emphasis, which is closed on the same line, and not in a glob that starts with two stars. */
const emphasised = /(?<=(?<![\w*/])[*_]{1,3})(?:\/Users\/|[^\n*]{1,300}?[^\s/*](?:\*|_(?![A-Za-z\d])))/y;

/** A directory service's domain, which stands as a folder before the account: `/home/CORP/jane`. */
const domain = new RegExp(
  String.raw`(?:/local)?/(?:[A-Z][A-Z\d-]{1,14}|(?:[\w-]{1,30}\.){1,4}(?:com|org|net|edu|local|lan|internal))(?=${slash}[a-z])`,
  'y',
);

const userName = new RegExp(`${slash}{1,2}(${letters})`, 'uy');
const moreWords = new RegExp(
  `(?:${space}[\\p{Lu}\\p{N}]${String.raw`[\p{L}\p{N}.'-]`}{0,30}){1,3}(?:${separator}|(?<![.'])(?=["'\`>\\n]|$))` +
    `|(?:${space}${letters}){1,2}${separator}(?!\\\\[n"])`,
  'uy',
);
const surname = new RegExp(String.raw`(?<=/\p{Lu}\p{Ll}{1,30})${space}\p{Lu}\p{Ll}{1,30}(?=/)`, 'uy');

/** Shared folders, and what follows `/home/` in a web site's routes. */
const notPeople = wordSet(`
  shared public default all linuxbrew about index dashboard settings profile login feed page search news me
`);

const dashed = (name: string) => name.replace(/[^A-Za-z\d]/g, '-');
const dashedStart = /(?<=(?<![\w-])((?:[A-Za-z]-|-mnt-[a-z]|-)?-|(?<=projects[\\/])))/y;
const dashedName = /-([A-Za-z\d]{1,64})(?:-[A-Za-z\d]{1,64}){0,3}/y;

/** Agents name a project's folder after its path, with dashes: `-Users-name-shop`. */
function dashedHome(text: string, match: RegExpExecArray, known: Set<string>): Span | undefined {
  const lead = matchAt(dashedStart, text, match.index)?.[1];
  const rest = matchAt(dashedName, text, endOf(match));
  if (lead === undefined || !rest?.[1] || match[0] === 'root') return undefined;

  const words = rest[0].slice(1).split('-');
  const start = match.index - lead.length;
  const knownName = words.map((_, last) => words.slice(0, last + 1).join('-')).findLast((name) => known.has(name));
  const isHome = knownName ?? (match[0] === 'Users' || (match[0] === 'home' && /[\\/]/.test(text.charAt(start - 1))));

  return isHome ? spanAt(start, `${lead}${match[0]}-${knownName ?? rest[1]}`, homeKind) : undefined;
}

function home(text: string, match: RegExpExecArray, known: Set<string>): Span | undefined {
  const onDrive = /users/i.test(match[0]) ? matchAt(drive, text, match.index)?.[1] : undefined;
  const lead = onDrive ?? matchAt(top, text, match.index)?.[1];
  if (!lead) return undefined;

  const start = match.index - lead.length;
  const startsPath = onDrive !== undefined || [pathStart, emphasised].some((pattern) => matchAt(pattern, text, start));
  if (match[0] === 'root') {
    const isHome =
      startsPath &&
      lead.length <= 2 &&
      lead.endsWith('/') &&
      !/^[\w-]|^\.\w/.test(text.slice(endOf(match), endOf(match) + 2));
    return isHome && text[start - 1] !== '/' ? spanAt(start, `${lead}root`, homeKind) : undefined;
  }

  const inDomain = match[0] === 'home' ? matchAt(domain, text, endOf(match)) : null;
  const user = matchAt(userName, text, endOf(inDomain ?? match));
  if (!user?.[1] || notPeople.has(user[1].toLowerCase())) return undefined;

  const more = matchAt(onDrive ? moreWords : surname, text, endOf(user))?.[0] ?? '';
  const name = dashed(user[1] + more);
  const isRoute =
    !onDrive && (/^(?:users|USERS)$/.test(match[0]) || /^\d{1,5}$|\.(?:html?|php|[jt]sx?|vue)$/.test(user[1]));
  if (!known.has(name) && (isRoute || !startsPath)) return undefined;

  known.add(name);
  return spanAt(start, text.slice(start, endOf(user)) + more, homeKind);
}

/** Finds home folders. It remembers whose it has seen, and knows those again in the middle of another path. */
export function homeFinder(): Finder {
  const known = new Set<string>();

  return (text) =>
    matches(folder, text).flatMap(
      (match) => (text[endOf(match)] === '-' ? dashedHome : home)(text, match, known) ?? [],
    );
}
