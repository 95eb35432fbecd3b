import { detectionAt, type Detection } from '../detections.ts';
import { anyOf } from '../patterns.ts';
import { candidatesIn, isHarmless, labelOf, type Candidate } from './candidates.ts';
import { isTelling, mentionsIn, secretName, secretWord, type Mention } from './names.ts';
import { margin } from './syntax.ts';

// A value that looks like a credential goes when a secret word stands near it, whatever the syntax. The more a value
// could be something else, the closer and the more telling that word must be.

/** How far above a value the name of its record, or the sentence that introduces it, may stand. */
const reachAbove = 300;

/** What stands between a secret word and a value that it plainly introduces. */
const directLink =
  /^(?:'s)?[^A-Za-z\d.]{1,40}(?:(?:is|was|to|now|of|\d)\W{1,4}){0,2}$|^(?:\W{1,4}\w{1,20}){1,2}\(b?["']$/;
const statingWord =
  /(?:(?<![A-Za-z])(?:is|was|to|be|as|ist|lautet|est|es|är|er|on|je)|[:→—éè\u3000-\uffff]|(?<![=!])=) ?[\s"'`*(]{0,3}$/i;

const statedAfter = /^[`*]{0,2} [ia]s (?:the|my|our|your) /;

/** Words that are as often ordinary ones, and count only straight before a value. */
const ambiguous = /^(?:pass|pwd|pat|pin|auth|salt|pepper|tokens|keys|secrets|passwords|parola)$/i;
const bareKey = /^key\d?$/i;

/** `gap` is the text between the two, where the secret word comes first. */
function isNamedBy(mention: Mention, { appearance, value, before, after }: Candidate, gap?: string): boolean {
  const { kind, certainty, name } = mention;
  const isDirect = gap !== undefined && directLink.test(gap);
  const isPassword = isTelling(mention) && (kind === 'password' || /^cred/i.test(name));
  if ((ambiguous.test(name) && !isDirect) || (certainty === 'unlikely' && !bareKey.test(name))) return false;

  // A value with a secret word in it is more often the name of a type or a resource.
  const isGiven = isDirect && !gap.includes('(') && !secretWord.test(value);

  switch (appearance) {
    case 'random':
      return isPassword || value.length >= (isTelling(mention) ? 10 : 20);
    case 'hex':
      if (/\b(?:is|was):? [`*]{0,2}$/.test(before) || statedAfter.test(after)) return true;
      if (!isTelling(mention))
        return gap !== undefined && (/[^\0-\x7f]/.test(name) || (/\bAPI\b/.test(before) && statingWord.test(before)));
      return isDirect || certainty === 'certain' || ((gap?.length ?? 0) < 40 && !value.includes('-'));
    case 'strong':
    case 'scrambled':
      return isPassword || (isTelling(mention) && (isDirect || (kind === 'secret' && appearance === 'strong')));
    case 'weak':
      return isPassword || (isGiven && isTelling(mention) && name !== 'KEY');
    case 'name':
      if (isPassword)
        return (
          isDirect ||
          ((gap === undefined ? statedAfter.test(after) && mention.start < 16 : statingWord.test(before)) &&
            !/^[a-f\d]+$|^[a-z]+[A-Z]/.test(value))
        );
      return isGiven && certainty === 'certain';
  }
}

function byWordOnLine(candidate: Candidate): Mention | undefined {
  const { before, after } = candidate;
  return (
    mentionsIn(before).findLast((mention) => isNamedBy(mention, candidate, before.slice(mention.end))) ??
    mentionsIn(after).find((mention) => isNamedBy(mention, candidate))
  );
}

/** What consoles, lists and markup put around a value that has a line to itself. */
const onlyMargin = new RegExp(`^${margin.source}(?:[-*>] |\\d\\) |=> |Out\\[\\d+\\]: )?["'\`*]{0,2}$`);
const blankLine = new RegExp(`^${margin.source}(?:\`{3,}\\w*)?$`);
const introduces = /[:：?] ?\*{0,2}$|^(?:\S{0,80}[$%#❯>]|In \[\d+\]:|PS .{0,80}>) |<<-?\W?\w+/;

/** For a value on a line of its own: the line above, which may be a sentence, a heading or a command. */
function byLineAbove(text: string, candidate: Candidate): Mention | undefined {
  const { start, before, after, appearance, value } = candidate;
  if (!/^["'`*]{0,2}\s*$/.test(after) || !onlyMargin.test(before)) return undefined;

  const above = text.slice(Math.max(0, start - reachAbove), start).split('\n');
  const line = above.slice(0, -1).findLast((line) => !blankLine.test(line)) ?? '';
  const isHeading = line.trim().length < 40 && !/[=:] ?\S/.test(line) && appearance !== 'name';
  if (!(isHeading || introduces.test(line) || appearance === 'random') || line.includes(value)) return undefined;

  return mentionsIn(line).findLast((mention) => mention.name !== 'PASS' && isNamedBy(mention, candidate, ' '));
}

/** Labels that leave it to another field to say what the value is. */
const neutralLabel =
  /^(?:[\w-]*[vV]alue|VALUE|val|[dD]efault|result|string|data|body|plaintext|content|text|old|new|from-literal|t[dh]|dd|code|span|b|strong)$/;

/** For a value with a neutral label: another field of its record, or the name above the record. */
function byRecord(text: string, candidate: Candidate): Mention | undefined {
  const { start, value, appearance } = candidate;
  const above = text.slice(Math.max(0, start - reachAbove), start).replace(/\{[^{}]*\}(?=,\s*")/g, '');
  const record = above.split(/\}|\n\n|\n[^\n\w]{0,40}- (?! )|<\/(?:property|entry|item|tr)>/).at(-1);
  const below = /^[^{}]*(?=\})/.exec(text.slice(start + value.length, start + value.length + 200))?.[0] ?? '';
  const isLongKey = appearance === 'random' && value.length >= 40;

  return mentionsIn(`${record}\n${below}`).findLast(
    (mention) => (isLongKey || !bareKey.test(mention.name)) && isNamedBy(mention, candidate, ' '),
  );
}

/** Calls, programs and words that take a login, and so a password next to it. */
const takesLogin = anyOf(
  [
    /conn(?:ect|\b)|log ?(?:ged )?[io]n|sign(?:ed)? ?in|\bsign\(|auth|cred|bind|account|user|admin|\broot\b|sudo|unlock|protect| -u |\/u:/,
    /sql|pdo\(|mongo|redis|sequelize|database|ldap|smtp|imap|ftp|smb|snmp|ssh|wi-?fi|proxy|vault|kinit|rdp|rclone|mc alias/,
    /crypt|cipher|hmac|fernet|hash|basic\(|cert|wallet|(?:client|search)\(|openssl|gpg|zip\b|\b7z|\brar\b/,
    secretWord,
  ],
  'i',
);

/** The places where a login's password stands: after a short option or the login, in a command, or in a pipe. */
const argument = anyOf([
  / (?:-[A-Za-z]{1,2} ?|\/p:|<<< |>)["']?$/,
  /(?:[\w`*\]] \/ [`*]{0,2}|\b(?:admin|root|user|test|demo)[/|]|[A-Za-z\d][:%,]|store: )["'`]?$/,
  /^(?:[$#] |\s*)[a-z][\w-]*(?: \S+){0,8} ["']?$/,
  /(?:echo|printf)(?: \S{1,6})? ["']?$/,
]);

const afterEmail = /@[\w.-]{1,60}\.[a-z]{2,10}[`*]{0,2} (?:and|\/) ["'`*]{0,2}$/;

/** A constructor, as the clients of services are made with, unless it is for what a hash identifies. */
const client = /(?:\bnew (?!hash|checksum|digest|commit|rev|tree|file|blob)[a-z]+|\b([a-z]+)\.\1)\([^()]+, ?["']$/i;

const takesKey = /log_?in|auth\b|sign$|hmac|cipher|fernet|wallet|client$|search$/i;
const takesId =
  /get(?!conn)|find|delete|select|fetch|retrieve|update|doc$|id$|ref$|equal|expect|assert|^(?:.*\.)?to[A-Z]|match|contain|include|decode|parse$|valid|atob|from$|push|log$|print/i;

/** The function that the value is a quoted argument of. */
function calleeOf({ before, after }: Candidate): string | undefined {
  if (!/[(,] ?b?["']$/.test(before.slice(-4)) || !/^["'][,).}]/.test(after)) return undefined;
  return /([\w.:>-]{1,60})(?: ?\(|\{)(?:[^()]|\([^()]*\))*$/.exec(before)?.[1];
}

/** Nothing but a password is spelled with capitals, small letters, digits and symbols. */
const unmistakable = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!@#$%^*])(?!\W|.*[a-z]#\d+$)[^.+&?~]{8,32}$/;

/** It is a word of its own, and not a part of an expression. */
const standsApart = ({ before, after }: Candidate) =>
  /(?:^|[\s"'`:=(>|,*/%]|-h?[pP]|[^\0-\x7f])$/.test(before.slice(-3)) &&
  /^(?:$|[\s"'`<|,;)*@]|\.(?!\S)|[^\0-\x7f])/.test(after);

/** With no secret's name to go by: a value that stands where a password or a key would. */
function standsAsCredential(candidate: Candidate): boolean {
  const { before, after, appearance, value } = candidate;
  if (appearance === 'name' && !/^[a-z]{4,}_?\d{2,4}$|^\d{6}[A-Z]|[a-z][A-Z][a-z]+!$/.test(value)) return false;
  if (!standsApart(candidate)) return false;
  if (appearance === 'strong' && unmistakable.test(value)) return true;

  const callee = calleeOf(candidate);
  // These could be much else, so they count only after another string, which would be the login.
  if (appearance === 'name' || appearance === 'scrambled')
    return (
      callee !== undefined &&
      /["'][\w.@-]+["'], ?["']$/.test(before) &&
      takesLogin.test(`${callee}(`) &&
      !takesId.test(callee)
    );
  if (takesKey.test(callee ?? '') || /\blogin(?: |(?:\(key)?=.?)$/.test(before)) return true;
  if (afterEmail.test(before)) return appearance !== 'hex';
  if (appearance === 'hex') {
    if (value.startsWith('0x')) return value.length === 66 && /(?:accounts|wallet|signer)\W{1,5}$/i.test(before);
    return /^["']? ?\|.*\bsecret/.test(after) || (after[1] === ')' && !value.includes('-') && client.test(before));
  }
  if (callee !== undefined && takesId.test(callee) && appearance !== 'strong') return false;

  const isGenerated = appearance === 'random' && /^(?=.*[a-z])(?=.*[A-Z])[A-Za-z\d]{10,64}$/.test(value);
  if (isGenerated && value.length >= 22 && callee !== undefined) return true;

  const isPiped = /^["']? ?[|>]/.test(after);
  if (!takesLogin.test(before) && !((isPiped || isGenerated || appearance === 'strong') && takesLogin.test(after)))
    return false;
  if (isGenerated || appearance === 'strong') return true;
  if (value.length >= 22) return false;

  // The first argument of `createUser` is the login itself.
  if (callee === undefined) return argument.test(before);
  return takesLogin.test(`${callee}(`) && (/, ?b?["']$/.test(before) || !/user|account|admin/i.test(callee));
}

function mentionNaming(text: string, candidate: Candidate, label: string | undefined): Mention | undefined {
  const isNeutral = label !== undefined && neutralLabel.test(label);
  return byWordOnLine(candidate) ?? (isNeutral ? byRecord : byLineAbove)(text, candidate);
}

function detectionOf(text: string, candidate: Candidate): Detection | undefined {
  const { start, value, appearance, before } = candidate;
  const stands = standsAsCredential(candidate);
  const surroundings =
    text.slice(Math.max(0, start - reachAbove), start) + text.slice(start + value.length, start + value.length + 200);
  if ((!stands && !secretWord.test(surroundings)) || isHarmless(candidate)) return undefined;

  // A label of its own says what a value is, and a `key` is mostly one of a map.
  const label = labelOf(candidate);
  const isOther =
    label !== undefined && !neutralLabel.test(label) && (secretName(label)?.certainty ?? 'unlikely') === 'unlikely';
  if (isOther && appearance !== 'strong' && !/login(?:\(key)?=["']?$/.test(before)) return undefined;

  const mention = isOther ? undefined : mentionNaming(text, candidate, label);
  if (!mention && !stands) return undefined;

  const isGuess = /weak|name|hex/.test(appearance) && mention?.certainty !== 'certain';
  return { ...detectionAt(start, value, mention?.kind ?? (value.length >= 22 ? 'secret' : 'password')), isGuess };
}

export function findByAppearance(text: string): Detection[] {
  return candidatesIn(text).flatMap((candidate) => detectionOf(text, candidate) ?? []);
}
