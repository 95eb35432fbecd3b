import { createHash } from 'node:crypto';
import type { SourceFile } from '../format.ts';
import { readMessages } from './messages.ts';
import { readPreamble, type Preamble } from './preamble.ts';

export interface Transcript extends SourceFile {
  preamble: Preamble;
}

/** How much of a file decides whether it is a transcript, and which. */
export const headLength = 131_072;

/** Undoes what editors do to a whole file. A lone carriage return among line feeds is terminal output, and stays. */
function asWritten(saved: string): string {
  const text = saved.includes('\n') ? saved.replaceAll('\r\n', '\n') : saved.replaceAll('\r', '\n');

  // SpecStory leaves no space after a header, so whatever is there was added to every line.
  const padding = /\n_\*\*[^\n]{0,400}?\*\*_([ \t]{0,16})\n/.exec(text)?.[1];
  return padding ? text.replaceAll(`${padding}\n`, '\n') : text;
}

export function openTranscript({ path, text: saved }: SourceFile): Transcript | undefined {
  const text = asWritten(saved);
  const preamble = readPreamble(text);
  return preamble && { path, text, preamble };
}

/**
 * Early files have no id. Theirs comes from the title's time and the start of the first prompt, which hold when a
 * file grows, is renamed or is saved with other spacing. The title, which people change, counts only with no time.
 */
export function idOf({ text, preamble }: Transcript): string {
  if (preamble.id) return preamble.id;

  const messages = readMessages(text.slice(0, preamble.bodyStart + 16_384), preamble);
  const first = messages.find(({ role }) => role === 'user') ?? messages[0];
  const prompt = first?.pieces[0]?.text.replace(/\s/g, '').normalize().slice(0, 2000) ?? '';
  const start = preamble.titleTimes[0]?.iso ?? preamble.title.normalize();

  return createHash('sha256').update(`${start}\n${prompt}`).digest('hex').slice(0, 16);
}
