import { escapeRegExp, wordSet } from '../model/text.ts';
import { detectionAt, detectionEnding, type Finder } from './detections.ts';
import type { Search } from './keywords.ts';
import { endOf, matches } from './patterns.ts';

export const loginKind = 'user';

/** Accounts that images and services come with, which name nobody. */
const sharedAccounts = wordSet(`
  user users admin administrator root ubuntu debian centos ec2-user azureuser runner runneradmin node app dev developer
  vscode codespace coder gitpod vagrant docker jenkins circleci git deploy build builder test tester guest demo jovyan
  sandbox agent claude codex work workspace project home owner name username you example foo www postgres redacted
`);

/** Each of these is the text before a name and after it on its line, where the name is an account's. */
const accountPlaces: [RegExp, RegExp][] = [
  // The owner and group in a listing, and the columns of `ps`, `lsof`, `who` and `psql -l`.
  [/[-dlcbps][-rwxsStT]{9}[@+.]? +\d+ +(?:\S+ +)?$/, /^/],
  [/^\s*(?:\d+[\t→])?$|\d +$/, /^ +(?:\d|pts\/|tty|console)/],
  [/[|:] +$/, /^ +(?:\||: )/],
  // After a word for an account.
  [
    /(?:user|username|logname|login|owner|role|whoami|chown|\bsu|\bas|password for|[ug]id|groups| -[uU])(?: -\w*)?[^A-Za-z]{1,16}$/i,
    /^/,
  ],
  [/chown .*:$|~$|\d\($|(?:[A-Z\d]|^[\w-]+)\\{1,2}$/, /^/],
  // A prompt, an account at a host, and the answer of `whoami`.
  [/$/, /^[@㉿]\w/],
  [/^$/, /^$/],
  // The folders that a system makes for each account.
  [
    /(?:\/(?:tmp|var|run|media|mnt|scratch|Volumes|home|users)\/|\\(?:Temp|Users)\\)(?:\S*[-_/\\.])?$|-of-$|\b(?:Users|home)[-/]$/i,
    /^/,
  ],
];

/** In a URL or a module's path, the same name is an account on a public host, and links need it. */
const inAddress = /(?::\/\/(?!\/)|\w\.(?:com|org|io|net|dev)[/:])\S*$/;

/**
 * Finds the login name that a session's home folder gave away. It may be a word too, such as `mark`, so it goes only
 * where it stands for an account.
 */
export function loginFinder(login: string): Finder | undefined {
  if (login.length < 2 || sharedAccounts.has(login.toLowerCase())) return undefined;

  const pattern = new RegExp(`${escapeRegExp(login)}(?![A-Za-z\\d])`, 'g');

  return (text) =>
    matches(pattern, text).flatMap((match) => {
      const before =
        text
          .slice(Math.max(0, match.index - 100), match.index)
          .split('\n')
          .at(-1) ?? '';
      const after = text.slice(endOf(match), endOf(match) + 20).split('\n', 1)[0] ?? '';
      if (/[\p{L}\p{N}]$|\[REDACTED:$/u.test(before) || (inAddress.test(before) && !after.startsWith('@'))) return [];

      const isAccount = accountPlaces.some(([left, right]) => right.test(after) && left.test(before));
      return isAccount ? detectionAt(match.index, match[0], loginKind) : [];
    });
}

/** These folders name an account whether or not a home folder has shown it. */
export const loginFolderSearch: Search = {
  keywords: ['pytest-of-', 'hsperfdata_'],
  find: (text) =>
    matches(/(?:pytest-of-|hsperfdata_)([\w.]{2,32})(?=[\\/\s"'`]|$)/g, text).flatMap((match) =>
      match[1] && !sharedAccounts.has(match[1]) ? detectionEnding(match, match[1], loginKind) : [],
    ),
};
