import { wordSet } from '../model/text.ts';
import { endOf, matchAt, matches } from './patterns.ts';
import { homeKind, detectionAt, type Finder, type Detection } from './detections.ts';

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

/** A path starts after anything but a part of another path or a host; and after `\n`, `-I`, a diff's `a` and such. */
const pathStart =
  /(?<![\w.~<})\]*-])|(?<=\\[nrt]|%[0-9A-F]{2}|\s-[A-Za-z]|(?:^|\s)[ab]|(?:^|\n)-|@fs|\/\/file|\.\.\.|\[[\d;]{1,12}m|:-|-remote(?:\+|%2B)[\w.-]{1,60})/y;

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
    `|(?:${space}${letters}){1,2}${separator}(?!\\\\[n"])` +
    // One more word that ends the path, unless it is how a sentence goes on.
    `|${space}(?!(?:is|and|or|to|in|on|now|too|here|folder|directory|instead|exists)\\b)\\p{L}{2,30}(?=["'\`>\\n]|$)`,
  'uy',
);
const surname = new RegExp(String.raw`(?<=/\p{Lu}\p{Ll}{1,30})${space}\p{Lu}\p{Ll}{1,30}(?=/)`, 'uy');

/** Shared folders, and what follows `/home/` in a web site's routes. */
const notPeople = wordSet(`
  shared public default all linuxbrew about index dashboard settings profile login feed page search news me orders
  products components assets images account billing inbox overview welcome
`);

/** What stands before a route or an import, which only looks like a path from the top of a disk. */
const routeLead =
  /(?<=(?:\b(?:href|to|action|route|url|link|redirect\w{0,8})["']? ?[=:] ?\{?|<Route path=|redirect_to |\b(?:GET|POST|PUT|PATCH|DELETE) |\b(?:push|replace|navigate\w{0,4}|go|goto|visit|redirect|fetch|get|post|put|route|\w{0,8}Mapping)\()["'`]|\b(?:GET|POST|PUT|PATCH|DELETE) |\]\((?=\/home\/[\w-]{1,40}\)))/y;

/** What follows a real home folder, and no route. */
const homeContent =
  /[\\/]+(?:\.\w|(?:Desktop|Documents|Downloads|Library|AppData|[Pp]rojects?\/\w|[Cc]ode|dev|src|work|workspace|repos?|git|go)\b)/y;
const afterCd = /(?<=\bcd ["']?)/y;

/** Codex addresses its agents as `/root` and `/root/task_name`. */
const agentAddress = /(?:\/[a-z\d_]{1,64}){0,8}(?![\w/-]|\.\w)/y;
const agentLabel = /(?<=(?:[Tt]ask[ _]name|[Ss]ender|[Rr]ecipient|[Aa]uthor|[Aa]gent\w{0,6}|[Tt]arget)\W{1,6})/y;

/** What the session has shown so far. */
interface Known {
  /** The folder that the agent ran in. */
  cwd: string;
  /** How often each account's home folder was seen, by its name as written. */
  logins: Map<string, number>;
  /** The same names in lower case and with dashes. */
  names: Set<string>;
}

const dashed = (name: string) => name.replace(/[^\p{L}\d]/gu, '-').toLowerCase();
const dashedStart = /(?<=(?<![\w-])((?:[A-Za-z]-|-mnt-[a-z]|-)?-|(?<=projects[\\/])))/y;
const dashedName = /-([A-Za-z\d]{1,64})(?:-[A-Za-z\d]{1,64}){0,3}/y;

/** Agents name a project's folder after its path, with dashes: `-Users-name-shop`. */
function dashedHome(text: string, match: RegExpExecArray, known: Known): Detection | undefined {
  const lead = matchAt(dashedStart, text, match.index)?.[1];
  const rest = matchAt(dashedName, text, endOf(match));
  if (lead === undefined || !rest?.[1] || match[0] === 'root') return undefined;

  const words = rest[0].slice(1).split('-');
  const start = match.index - lead.length;
  const knownName = words
    .map((_, last) => words.slice(0, last + 1).join('-'))
    .findLast((name) => known.names.has(name.toLowerCase()));
  const isHome = knownName ?? (match[0] === 'Users' || (match[0] === 'home' && /[\\/]/.test(text.charAt(start - 1))));

  return isHome ? detectionAt(start, `${lead}${match[0]}-${knownName ?? rest[1]}`, homeKind) : undefined;
}

/** The root account's home gives nobody away, so in doubt it stays. */
function isRootHome(text: string, start: number, end: number, { cwd }: Known): boolean {
  if (/^[\w-]|^\.\w/.test(text.slice(end, end + 2)) || text[start - 1] === '/') return false;

  const address = matchAt(agentAddress, text, end)?.[0];
  if (address === undefined || text === cwd) return true;

  const [, project] = /^\/root(\/[^/]+)?(?:\/|$)/.exec(cwd) ?? [];
  if (project && `${address}/`.startsWith(`${project}/`)) return true;
  return !address.includes('_') && !matchAt(agentLabel, text, start) && /^$|^\/root\b/.test(cwd);
}

function home(text: string, match: RegExpExecArray, known: Known): Detection | undefined {
  const onDrive = /users/i.test(match[0]) ? matchAt(drive, text, match.index)?.[1] : undefined;
  const lead = onDrive ?? matchAt(top, text, match.index)?.[1];
  if (!lead) return undefined;

  const start = match.index - lead.length;
  const startsPath = onDrive !== undefined || [pathStart, emphasised].some((pattern) => matchAt(pattern, text, start));
  if (match[0] === 'root') {
    const isHome = startsPath && lead.length <= 2 && lead.endsWith('/') && isRootHome(text, start, endOf(match), known);
    return isHome ? detectionAt(start, `${lead}root`, homeKind) : undefined;
  }

  const inDomain = match[0] === 'home' ? matchAt(domain, text, endOf(match)) : null;
  const user = matchAt(userName, text, endOf(inDomain ?? match));
  if (!user?.[1] || notPeople.has(user[1].toLowerCase())) return undefined;

  const more = matchAt(onDrive ? moreWords : surname, text, endOf(user))?.[0] ?? '';
  const end = endOf(user) + more.length;
  const login = user[1] + more;

  if (!known.names.has(dashed(login))) {
    const isSure = onDrive ?? (text === known.cwd || matchAt(homeContent, text, end) || matchAt(afterCd, text, start));
    const isRoute =
      /^(?:users|USERS)$/.test(match[0]) ||
      /^\d{1,5}$|\.(?:html?|php|[jt]sx?|vue)$/.test(user[1]) ||
      /^["'], *(?:component|element|name|redirect)\b/.test(text.slice(end, end + 20)) ||
      (matchAt(routeLead, text, start) && !/^[\w./-]{1,200}\.\w/.test(text.slice(end, end + 200)));
    // Enough steps up from any folder lead to the top.
    const isFromTop = startsPath || (isSure && text.endsWith('../..', start));
    if (!isFromTop || (isRoute && !isSure)) return undefined;
  } else if (!startsPath && /^(?:users|USERS)$/.test(match[0])) {
    return undefined;
  }

  known.names.add(dashed(login));
  known.logins.set(login, (known.logins.get(login) ?? 0) + 1);
  return detectionAt(start, text.slice(start, end), homeKind);
}

/** Finds the home folders of one session. It remembers whose it has seen, and knows those again in other paths. */
export function homeFinder(cwd = '') {
  const known: Known = { cwd, logins: new Map(), names: new Set() };

  const find: Finder = (text) =>
    matches(folder, text).flatMap(
      (match) => (text[endOf(match)] === '-' ? dashedHome : home)(text, match, known) ?? [],
    );

  find(cwd);
  const [ownLogin] = known.logins.keys();

  /** The session's own login name: that of the folder it ran in, or else the one that it names most. */
  const login = () => ownLogin ?? [...known.logins].sort(([, a], [, b]) => b - a)[0]?.[0];

  return { find, login };
}
