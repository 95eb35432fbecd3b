import { plainLine } from '../markdown/plain-text.ts';
import { clipped, headOf } from '../model/text.ts';

// The words here are English. A prompt in another language gets its first sentence, or its first question.

export const titleLength = 90;

/** A prompt of this length is its own headline. */
const shortLength = 72;
const sentencesTried = 8;

const anyOf = (words: string) =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join('|')})`;

const courtesy = new RegExp(
  `^(?:${anyOf(`ok(?:ay)?, alright, so, well, now, also, then, and, but, next, first, please, thanks, uh+, hm+,
    (?:hey|hi|hello)(?: claude| codex| there)?, (?:can|could|would) you, help me(?: to)?, help to, let['’]s, go ahead and,
    (?:i|we)(?: need| want|['’]d like| would like)(?: you)? to(?: be able to)?, need to, your task is to,
    (?:i|we)['’]d like your help with, we(?: are|['’]re) going to`)}(?:[,!.:…]+ *| +))+`,
  'i',
);

const request = new RegExp(
  `^${anyOf(`add, address, allow, analy[sz]e, audit, build, change, check, clean, compare, convert, create, debug, delete,
    describe, design, document, evaluate, explain, explore, extract, figure, find, finish, fix, generate, give, implement,
    improve, install, investigate, list, make, merge, migrate, move, plan, port, refactor, remove, rename, replace,
    research, resolve, review, rewrite, run, search, set, show, split, start, summari[sz]e, switch, tell, test, update,
    upgrade, use, write, (?:i|we) (?:don['’]t )?(?:need|want|should)`)} |[?？]$`,
  'i',
);

const problem =
  /\b(?:does|is|wo|ca|did)n['’]t\b|\b(?:(?:is|does|it['’]s) not|fail\w*|broken|wrong|errors?|bugs?|crash\w*|slow|missing|conflicts?|confus\w*)\b/i;

/** A sentence that only says where to look. */
const pointer = /^(?:(?:take|have) a look|look|read(?= \S*[./]\w)|see|start with|notice|consider)\b/i;

/** A sentence that cannot be understood without the one before it. */
const backReference = /^(?:\S+ )?(?:it|this|that|those|these|them)\b|^(?:anything|got) /i;

const commonWords = new RegExp(
  `^${anyOf(`a, an, the, this, that, these, those, it, its, s, t, is, isn, are, do, done, me, i, we, you, to, of, on, in, for,
    with, and, at, all, each, any, so, here, there, what, why, how, can, should, about, same, now, again, yes, no, ok, good,
    please, fix, address, proceed, continue, resolve, explain, tell, task, follow, go, ahead, hi, hello, hey, pwd, ls, \\d+`)}$`,
  'i',
);

function distinctiveWords(text: string): number {
  const words = text.match(/\p{Ideographic}|[\p{L}\p{N}_.-]*[\p{L}\p{N}]/gu) ?? [];
  return words.filter((word) => !commonWords.test(word)).length;
}

/** Whether a headline, such as "Please fix these", would fit any session. */
export function isVague(headline: string): boolean {
  return distinctiveWords(headline) === 0;
}

/** The heading of a plan that the agent wrote and the person sent back to be carried out. */
export function planHeadingOf(prompt: string): string {
  const heading = /^(?:please )?implement (?:the following|this) plan:\s+#+ (.+)/i.exec(headOf(prompt, 1000))?.[1];
  return plainLine(heading ?? '').replace(/^(?:Implementation )?Plan(?::| [-—]) /i, '');
}

/** A path or an address goes by its end, and a commit by its first digits. */
function shortened(word: string): string {
  const [, url] = /^https?:\/\/(?:www\.)?([^?#]*)/.exec(word) ?? [];
  const [, kind, number] = /\/(pull|issues)\/(\d+)/.exec(url ?? '') ?? [];
  if (number) return `${kind === 'pull' ? 'PR' : 'issue'} #${number}`;

  const parts = (url ?? word.replace(/^@(?=.*\.\w)/, '')).split(/[\\/]/).filter(Boolean);
  const isLongPath =
    /^(?:@.*\.\w|.{24})/.test(word) && /^(?:[@~./]|\w:\\)|\.\w{1,5}\W?$/.test(word) && !/[*[\]]/.test(word);
  if (url) return (url.length < 30 ? url.replace(/\/$/, '') : parts[0]) ?? word;
  return isLongPath ? (parts.at(-1) ?? word) : word.replace(/^([\da-f]{7})[\da-f]{33}\b/, '$1');
}

function tidied(line: string): string {
  const words = line
    .replace(/\[Image[ :#][^\]]{0,300}\]|\\$/g, '')
    .split(/\s+/)
    .filter(Boolean);
  const forms = Map.groupBy(new Set(words), shortened);

  // Two paths that end alike stay whole.
  const short = words.map((word) => (forms.get(shortened(word))?.length === 1 ? shortened(word) : word)).join(' ');
  return short.replace(/\b(issue|PR):? \1(?= #\d)/gi, '$1');
}

/** "Can you please add tests?" becomes "Add tests". */
function withoutCourtesy(sentence: string): string {
  const opening = courtesy.exec(sentence)?.[0] ?? '';
  const rest = sentence.slice(opening.length);
  if (!opening || !rest) return sentence;

  const stated = / you\b/i.test(opening) ? rest.replace(/\?$/, '') : rest;
  return stated.replace(/^[a-z](?=[a-z'’]*(?:[ ,]|$))/, (letter) => letter.toUpperCase());
}

/** What a terminal printed, or a diff, or a path by itself. */
const pastedLine =
  /^(?:\s{2,}[^\s\d-]|[[+$>@{}=│]\S*[\s\d]|[^\p{L}\p{N}\s`"'*#@[(-]|diff --git|\d{4}[-/]\d\d|\S+:\d+\b)|^\S{12,}$(?<=[ -~])/u;

function sentencesOf(prompt: string): string[] {
  const prose = headOf(prompt, 4000).replace(/^ *```[^]*?(?:^ *```|$(?![^]))/gm, '');
  const lines = prose.split('\n').filter((line) => line.trim() && !pastedLine.test(line));

  return lines
    .slice(0, sentencesTried)
    .flatMap((line) =>
      tidied(plainLine(line.trim())).split(/(?<=[^.][.!?])(?<!\b(?:e\.g|i\.e|etc|vs|\d)\.) |(?<=[。？！])/),
    )
    .filter(Boolean)
    .slice(0, sentencesTried);
}

const clauseStart =
  /[,;:] |，|\.{3} | [-–—(] ?| (?:and|but|so|because|since|which|when|where|if|rather|instead|without|after|before|with|from|in) /g;

/** A long sentence ends before a clause, where the rest can stand alone. */
export function fitted(sentence: string): string {
  if (sentence.length <= titleLength) return sentence;

  const breaks = [...sentence.slice(0, titleLength + 8).matchAll(clauseStart)].filter(({ index }) => {
    const head = sentence.slice(0, index);
    const isOpen = head.split('(').length > head.split(')').length || head.split('"').length % 2 === 0;
    return (
      index >= 40 &&
      index <= titleLength &&
      !isOpen &&
      !/\b(?:and|or|the|a|is|are|be|to|of|so|that|want|needs?|like|have|able|going|how|\d)$/.test(head)
    );
  });

  const end = breaks.findLast(([mark]) => !/^ (?:with|from|in) $/.test(mark)) ?? breaks.at(-1);
  return end ? sentence.slice(0, end.index) : clipped(sentence, titleLength);
}

function asksOrReports(sentence: string, index: number): boolean {
  const stated = withoutCourtesy(sentence);
  if (pointer.test(stated)) return distinctiveWords(stated) >= 7 || /#\d/.test(stated);

  const isAskedPolitely = /\b(?:you|need to|want to|like to|help with|let['’]s)\b/i.test(
    courtesy.exec(sentence)?.[0] ?? '',
  );
  return isAskedPolitely || request.test(stated) || (index < 3 && problem.test(stated));
}

/** The words of a prompt that say best what it asks: a plan's heading, or the first sentence with a request or a problem. */
export function headlineOf(prompt: string): string {
  const heading = planHeadingOf(prompt);
  if (heading) return fitted(heading);

  const whole = tidied(plainLine(prompt.replace(/\n\n`[^`\s]+`$/, '')));
  if (whole.length <= shortLength) return withoutCourtesy(whole);

  const telling = sentencesOf(prompt).filter((sentence, index) => {
    const stated = withoutCourtesy(sentence);
    return index === 0 ? distinctiveWords(stated) >= 2 : distinctiveWords(stated) >= 4 && !backReference.test(stated);
  });

  // With no sentence, the prompt is a terminal's output, which starts with the command.
  const printed = () => tidied(plainLine(headOf(prompt.trim(), 300).replace(/^\[.{20,}?\] |\n[^]*/g, '')));
  const chosen = telling.find(asksOrReports) ?? telling[0] ?? (printed() || whole);
  return fitted(withoutCourtesy(chosen).replace(/(?:[:。]|\.+)$/, ''));
}
