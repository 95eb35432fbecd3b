import { hash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { specStory } from '../../tests/support/transcripts.ts';
import { createWriter } from './generate.js';
import { filesBelow } from './measure.js';

const sessionComment = /^<!-- .+ Session (\S+) \(/m;

/** The largest Markdown file of each session id, largest first. */
export function largestCopies(folder) {
  const files = filesBelow(folder)
    .filter((path) => path.endsWith('.md'))
    .map((path) => ({
      path,
      size: statSync(path).size,
      id: sessionComment.exec(readFileSync(path, 'utf8').slice(0, 600))?.[1],
    }))
    .sort((a, b) => b.size - a.size);

  return [...Map.groupBy(files, ({ id, path }) => id ?? path).values()]
    .map(([largest]) => largest)
    .filter(({ id }) => id);
}

const writer = createWriter(3);

/** Adds a turn to the end of a SpecStory file. */
export function grow(path) {
  const whole = specStory('', [writer.turn()], { time: '2027-01-01 09:00:00Z' });
  appendFileSync(path, `\n\n---\n\n${whole.slice(whole.indexOf('_**User'))}`);
}

export function addSession(folder, id) {
  const turns = Array.from({ length: 8 }, writer.turn);
  writeFileSync(join(folder, `${id}.md`), specStory(id, turns, { time: '2027-01-01 09:00:00Z' }));
}

/**
 * Writes `times` copies of a folder. Every copy but the first gets new ids, and respells a share of its longer words,
 * so that no cache is flattered and the vocabulary grows. Keys, tags and header lines keep their spelling.
 */
export function multiply(from, to, times) {
  const uuid = /[0-9a-f]{8}(?=-[0-9a-f]{4}-[0-9a-f]{4}-)|(?<=made-up)(?=-\d)/g;
  const longWord = /(?<= )[a-z]{6,}(?=[ .,(])/g;

  for (const path of filesBelow(from)) {
    const text = readFileSync(path, 'utf8');

    for (let copy = 0; copy < times; copy++) {
      const renamed = (text) =>
        copy === 0 ? text : text.replace(uuid, (start) => hash('md5', `${start}${copy}`).slice(0, 8));
      const respelled = (word) =>
        copy > 0 && (word.charCodeAt(1) + word.length + copy) % 3 === 0
          ? word + 'abcdefghijklmnopqrstuvwxyz'[copy % 26]
          : word;
      const target = join(to, `copy-${copy}`, renamed(relative(from, path)));

      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, renamed(text).replace(longWord, respelled));
    }
  }
}

/** Ten queries from the corpus's own words: from rare to common, then pairs and phrases. Each is in ten sessions or more. */
export function chooseQueries(copies) {
  const sessionsWith = new Map();
  for (const { path } of copies) {
    const text = readFileSync(path, 'utf8').toLowerCase();
    const terms = [text.match(/(?<= )[a-z]{5,12}(?= )/g), text.match(/(?<= )[a-z]{4,12} [a-z]{4,12}(?= )/g)];
    for (const term of new Set(terms.flatMap((found) => found ?? [])))
      sessionsWith.set(term, (sessionsWith.get(term) ?? 0) + 1);
  }

  const ranked = [...sessionsWith]
    .filter(([, count]) => count >= Math.min(12, copies.length))
    .sort((a, b) => a[1] - b[1])
    .map(([term]) => term);
  const at = (terms, shares) => shares.map((share) => terms[Math.floor(share * terms.length)]);
  const words = ranked.filter((term) => !term.includes(' '));
  const pairs = ranked.filter((term) => term.includes(' '));

  return [
    ...at(words, [0.05, 0.3, 0.6, 0.85, 0.97]),
    ...at(pairs, [0.2, 0.6, 0.95]),
    ...at(pairs, [0.5, 0.9]).map((pair) => `"${pair}"`),
  ];
}
