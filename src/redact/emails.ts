import { wordSet } from '../model/word-set.ts';
import { matches } from './patterns.ts';
import { spanAt, type Span } from './spans.ts';

// It starts at the `@`, which is rare, and looks back for the rest.
const address =
  /@(?<=(?<!\\)([\p{sc=Latin}\d_][\p{sc=Latin}\d_.+'-]{0,63})@)((?:[\p{sc=Latin}\d-]{1,63}\.){1,8}([a-z]{2,24}|[A-Z][A-Za-z]{1,2}))(?![\w(@-]|\.\w|:[\w/~])/gu;

const inUrl = /:\/\/[^\s/]*$|\bs(?:sh|ftp) (?:-\S+ (?:\S+ )?){0,4}$/;

const roles = wordSet(
  'git hg svn root ubuntu ec2-user support info help security sales contact hello abuse postmaster',
);
const standIns = wordSet('user test you your name email your.email your-email someone admin foo me example username');

const notDomains = wordSet(`
  png jpg jpeg gif svg webp avif ico pdf js mjs cjs jsx ts tsx json css scss html md txt log yml yaml toml lock patch
  py rb go java zip gz tgz jar map wasm service socket timer target
`);

/** Addresses of people. Roles, remotes, packages and file names that look like one are left alone. */
export function findEmails(text: string): Span[] {
  if (!text.includes('@')) return [];

  return matches(address, text).flatMap((match) => {
    const [, written = '', domain = '', ending = ''] = match;
    const person = written.replace(/^.*'(?<!\b[OoDd]')/, '');
    const start = match.index - person.length;
    const name = person.toLowerCase();

    const isImpersonal =
      !person ||
      roles.has(name) ||
      /no-?reply|do-?not-?reply/i.test(`${person}@${domain}`) ||
      (standIns.has(name) && /^(?:example|test|domain|email)\./i.test(domain));
    const isNoAddress =
      notDomains.has(ending) ||
      /^(?:v?\d+\.\d|self\.|openssh\.com)/.test(domain) ||
      inUrl.test(text.slice(Math.max(0, start - 100), start));

    return isImpersonal || isNoAddress ? [] : [spanAt(start, `${person}@${domain}`, 'email')];
  });
}
