import { createHash } from 'node:crypto';
import type { SourceFile } from '../../format.ts';
import { readTime, type Time } from '../../times.ts';
import { readMessages } from './messages.ts';
import { readPreamble, type Preamble } from './preamble.ts';

export interface Transcript extends SourceFile {
  preamble: Preamble;
}

/** Undoes what editors do to a whole file. A lone carriage return among line feeds is terminal output, and stays. */
function asWritten(saved: string): string {
  const text = saved.replace(saved.includes('\n') ? /\r\n/g : /\r/g, '\n');

  // SpecStory leaves no space after a header, so whatever is there was added to every line.
  const padding = /\n_\*\*[^\n]{0,400}?\*\*_([ \t]{0,16})\n/.exec(text)?.[1];
  return padding ? text.replaceAll(`${padding}\n`, '\n') : text;
}

export function openTranscript({ path, text: saved }: SourceFile): Transcript | undefined {
  const text = asWritten(saved);
  const preamble = readPreamble(text);
  return preamble && { path, text, preamble };
}

/** Enough of a file to tell whether it is a transcript, and which. That is its start, unless the first message is late. */
export function openHead({ path, text }: SourceFile): Transcript | undefined {
  const head = openTranscript({ path, text: text.slice(0, 49_152) });
  return head && head.preamble.bodyStart < 8_192 ? head : openTranscript({ path, text });
}

/**
 * Early files have no id. Theirs comes from the title's time and the start of the first prompt, which hold when a
 * file grows, is renamed or is saved with other spacing. The title, which people change, counts only with no time.
 */
export function idOf({ text, preamble }: Transcript): string {
  if (preamble.id) return preamble.id;

  const messages = readMessages(text.slice(0, preamble.bodyStart + 16_384), preamble);
  const first = messages.find(({ role }) => role === 'user') ?? messages[0];
  const prompt = first?.segments[0]?.text.replace(/\s/g, '').normalize().slice(0, 2000) ?? '';
  const start = preamble.titleTimes[0]?.iso ?? preamble.title.normalize();

  return createHash('sha256').update(`${start}\n${prompt}`).digest('hex').slice(0, 16);
}

const minute = 60_000;
const hour = 60 * minute;

function timeInFileName(path: string): Time | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return readTime(
    /^\d{4}-\d\d-\d\d_\d\d-\d\d(?:-\d\d(?=[-+Z]|\.md))?(?:Z|[-+]\d\d[034][05](?=[-.]))?/.exec(name)?.[0] ?? '',
  );
}

function gapBetween(time: Time, other: Time): number {
  return Date.parse(time.iso) - Date.parse(other.iso);
}

/**
 * When the session began, by its preamble and its file's name. Two times mean that the day and the month cannot be
 * told apart.
 */
export function startsOf({ commentTimes, titleTimes, namesInUtc }: Preamble, path: string): Time[] {
  const named = timeInFileName(path);
  const written = commentTimes.length > 0 ? commentTimes : titleTimes;
  if (!named) return written;
  if (written.length === 0) return [named];

  const [start] = written.filter((time) => Math.abs(gapBetween(time, named)) < 15 * hour);
  if (!start) return written;
  if (start.hasZone) return [start];

  // The title is in local time and the name in UTC, so the gap between them is the zone's offset.
  const gap = gapBetween(start, named);
  const offset = Math.round(gap / (15 * minute)) * 15 * minute;
  const isNameInUtc = named.hasZone || offset !== 0 || namesInUtc;
  if (!isNameInUtc || Math.abs(gap - offset) >= minute) return [start];

  return [{ iso: new Date(Date.parse(start.iso) - offset).toISOString(), hasZone: true }];
}
