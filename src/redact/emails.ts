import { wordSet } from '../model/text.ts';
import { endOf, matchAt, matches } from './patterns.ts';
import { detectionAt, detectionEnding, type Detection } from './detections.ts';

// It starts at the `@`, which is rare, and looks back for the rest.
const address =
  /@(?<=(?<!\\)([\p{sc=Latin}\d_][\p{sc=Latin}\d_.+'-]{0,63})@)((?:[\p{sc=Latin}\d-]{1,63}\.){1,8}([A-Za-z]{2,24}))(?![A-Za-z\d@]|_{1,3}[A-Za-z\d]|-(?!-)|\.\w|:[/~])/gu;

/** Where an address has another shape than usual, its ending tells it from code such as `a@b.dot(c)`. */
const usualEndings = wordSet('com org net edu gov io co ai dev app info cloud tech me eu uk de fr nl ca au jp cn in');

/** A login and its password, as in `jane@acme.com:hunter2`. A port, a line number or a path is none. */
const password = /:(?!\d{1,5}\b)([^\s:/"'`<>,;\\[]{2,200})(?<!\.[a-z]{1,4}|[.)])(?=[.)]?(?:[\s"'`<,;]|$))/y;

const inUrl = /:\/\/(?:[^\s/]*|[^\s/:]*:(?!\d+\/)\S*)$|\bs(?:sh|ftp) (?:-\S+ (?:\S+ )?){0,4}$/;

const roles = wordSet(
  'git hg svn root ubuntu ec2-user support info help security sales contact hello abuse postmaster',
);
const standIns = wordSet('user test you your name email your.email your-email someone admin foo me example username');

const notDomains = wordSet(`
  png jpg jpeg gif svg webp avif ico pdf js mjs cjs jsx ts tsx json css scss html md txt log yml yaml toml lock patch
  py rb go java zip gz tgz jar map wasm service socket timer target
`);

/** Addresses of people. Roles, remotes, packages and file names that look like one are left alone. */
export function findEmails(text: string): Detection[] {
  if (!text.includes('@')) return [];

  return matches(address, text).flatMap((match) => {
    const [, written = '', domain = '', ending = ''] = match;
    const person = written.replace(/^.*'(?<!\b[OoDd]')/, '').replace(/^_+/, '');
    const start = match.index - person.length;
    const name = person.toLowerCase();

    const isImpersonal =
      !person ||
      roles.has(name) ||
      /no-?reply|do-?not-?reply/i.test(`${person}@${domain}`) ||
      (standIns.has(name) && /^(?:example|test|domain|email)\./i.test(domain));
    const isUnusual = text[endOf(match)] === '(' || (/[A-Z]/.test(ending) && ending.length > 3 && /[a-z]/.test(domain));
    const isNoAddress =
      notDomains.has(ending.toLowerCase()) ||
      (isUnusual && !usualEndings.has(ending.toLowerCase())) ||
      /^(?:v?\d+\.\d|self\.|openssh\.com)/.test(domain) ||
      inUrl.test(text.slice(Math.max(0, start - 100), start));

    if (isImpersonal || isNoAddress) return [];

    const detection = detectionAt(start, `${person}@${domain}`, 'email');
    const after = matchAt(password, text, endOf(match));
    return after?.[1] ? [detection, detectionEnding(after, after[1], 'password')] : [detection];
  });
}
