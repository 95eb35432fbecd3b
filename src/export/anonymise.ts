import { escapeRegExp, stripColours } from '../model/text.ts';
import { emptySession, type Session } from '../model/session.ts';
import { walkSession } from '../model/walk.ts';
import { redactionMarker, redactionMarkerPattern } from '../redact/markers.ts';
import { mapStrings } from '../redact/strings.ts';

type Name = [kind: string, name: string | null | undefined];

/** These say nothing about a team, and `main` is in most programs. */
const commonBranch = /^(main|master|trunk|develop|dev|HEAD)$/;

/** A shorter name is removed only where it is a word of its own. */
const distinctiveLength = 7;

/** `my-shop` also stands as `my_shop`, `MyShop` and `my%20shop`, and a path with any kind of slash. */
const separators = String.raw`(?:[-_./\\: ]|%2F|%5C|%3A|%20){0,4}`;

/**
 * The session without anything that says who worked or where: the fields go, and so do their values wherever else they
 * stand. Paths become relative to the project. `whole` gives the names, as an excerpt no longer has them all.
 */
export function anonymise(session: Session, whole: Session, permalink: string): Session {
  const { title, provider, models, startedAt, endedAt, zoneUnknown, command, stdin, turns } = session;
  const kept = { title, provider, models, startedAt, endedAt, zoneUnknown, command, stdin, turns };

  // An image can show anything.
  const withoutImages = function (this: { type?: unknown }, key: string, value: unknown) {
    return key === 'data' && this.type === 'image' ? null : value;
  };
  const copy: Session = JSON.parse(JSON.stringify({ ...emptySession('', ''), ...kept }, withoutImages));

  const folders = projectFolders(whole);
  const shortenPaths = pathShortener(folders);
  const removeNames = nameRemover(namesOf(whole, folders, permalink));
  const cleaned = mapStrings(copy, (text) => removeNames(shortenPaths(stripColours(text))));

  return { ...cleaned, id: 'session', format: session.format, provider, models };
}

/** Not every format records the working folder, so it is also looked for in the paths of calls. */
function projectFolders(session: Session): string[] {
  const slashed = (path: string) => path.replaceAll('\\', '/').replace(/\/$/, '');
  const paths = [...walkSession(session)]
    .flatMap(({ block }) => (block.type === 'tool' && block.path ? slashed(block.path) : []))
    .filter((path) => /^([/~]|[a-z]:\/)/i.test(path));

  const named = paths.flatMap((path) => {
    const start = session.project ? path.indexOf(`/${session.project}/`) : -1;
    return start === -1 ? [] : path.slice(0, path.indexOf('/', start + 1));
  });
  const known = session.cwd ? [slashed(session.cwd), ...named] : named;
  const shared = ancestorsOf(paths[0] ?? '').find((folder) => paths.every((path) => path.startsWith(`${folder}/`)));

  return [...new Set(known.length > 0 || !shared ? known : [shared])].filter((folder) => /\/./.test(folder));
}

/** Nearest first, without the home folder and folders at the root, such as `/tmp`. */
function ancestorsOf(path: string): string[] {
  const parts = path.split('/');
  const ancestors = parts.map((_, index) => parts.slice(0, index).join('/'));
  return ancestors.filter((folder) => /.\/./.test(folder)).reverse();
}

function pathShortener(folders: string[]): (text: string) => string {
  if (folders.length === 0) return (text) => text;

  const sources = folders
    .toSorted((a, b) => b.length - a.length)
    .map((folder) => escapeRegExp(folder).replaceAll('/', String.raw`[\\/]{1,4}`));
  const pattern = new RegExp(String.raw`(?<![\w.-])(?:${sources.join('|')})(?![\w-]|\.\w)([\\/]{1,4}(?=[\w.]))?`, 'gi');

  return (text) => text.replace(pattern, (_, slash) => (slash ? '' : '.'));
}

function namesOf(session: Session, folders: string[], permalink: string): Name[] {
  const { id, agentId, author, project, branch, repositoryUrl, pullRequestUrls = [] } = session;
  const ids = [id, agentId, ...(session.continues ?? []), ...(session.continuedBy ?? [])];

  // The owner and the name in `https://host/owner/name/pull/1` or `git@host:owner/name.git`.
  const repositories = [repositoryUrl ?? '', ...pullRequestUrls].flatMap(
    (url) => /[^/]*\.[^/]*[/:]([^/]+)\/([^/]+?)(?:\.git)?(?:\/|$)/.exec(url)?.slice(1) ?? [],
  );
  const authorWords = author?.split(/[^\p{L}\p{N}]+/u).filter((word) => word.length > 2) ?? [];
  const all = (kind: string, names: Name[1][]) => names.map((name): Name => [kind, name]);

  return [
    ...all('project', [project, ...folders.map((folder) => folder.split('/').at(-1)), ...repositories]),
    ...all('author', [author, ...authorWords]),
    ...all('branch', commonBranch.test(branch ?? '') ? [] : [branch]),
    ...all('folder', folders.flatMap(ancestorsOf)),
    ...all('session', ids),
    ...all('site', [URL.parse(permalink)?.host]),
  ];
}

function nameRemover(names: Name[]): (text: string) => string {
  const patterns = names
    .map(([kind, name]) => ({ kind, name: name ?? '', words: name?.match(/^~|[\p{L}\p{M}\p{N}]+/gu) ?? [] }))
    .filter(({ words }) => words.length > 0)
    .sort((a, b) => b.name.length - a.name.length);

  // Markers come first, so that a project named `key` leaves `[REDACTED:api-key]` whole.
  const sources = [redactionMarkerPattern.source, ...patterns.map(({ words }) => `(${words.join(separators)})`)];
  const pattern = new RegExp(sources.join('|'), 'giu');

  return (text) =>
    text.replace(pattern, (match: string, _kind, ...rest: unknown[]) => {
      const found = patterns.find((_, index) => rest[index] !== undefined);
      const start = Number(rest[patterns.length]);
      const isName = found && (match.length >= distinctiveLength || isWord(text, start, start + match.length));
      return isName ? redactionMarker(found.kind) : match;
    });
}

/** A word also starts after an escape such as `%2F` or `\n`, and at the capitals in `myShop` and `URLShop`. */
function isWord(text: string, start: number, end: number): boolean {
  const isInside = (at: number) => at > 0 && /^(?:[A-Za-z][a-z]|[A-Z][A-Z](?![a-z]))/.test(text.slice(at - 1, at + 2));
  const followsEscape = /(%[\dA-F]{2}|\\[nt])$/i.test(text.slice(Math.max(0, start - 3), start));
  return (followsEscape || !isInside(start)) && !isInside(end);
}
