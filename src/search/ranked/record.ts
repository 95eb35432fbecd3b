import { isRussian, stemOf, stopWords } from '../language.ts';
import { type Tier, tiers } from '../layout.ts';
import { camelCaseBreak, jsonEscape, letter, lowerCase, normalise } from '../letters.ts';

/** How much a mention counts in each tier. Pagefind takes weights from 0 to 10. */
export const tierWeights: Record<Tier, number> = { heading: 8, prompt: 3, reply: 1, thinking: 0.25, tool: 0.125 };

/** These bound Pagefind's memory for a huge session. Words beyond them are still found, but rank last. */
const mostWords = 20_000;
const mostPassages = 20_000;
const mostRememberedTokens = 300_000;

const wordsAndEscapes = new RegExp(`${jsonEscape}|(${letter}+)`, 'gv');
const camelCaseBreaks = new RegExp(camelCaseBreak);
const rankedWord = /^[\p{L}\p{M}]{2,18}$/u;

/** The words that Pagefind ranks by. Numbers, hashes and scripts without spaces are left to the line index. */
function wordsIn(token: string): string[] {
  if (/^[A-Z]?[a-z]{2,17}$/.test(token)) return stopWords.has(token.toLowerCase()) ? [] : [token.toLowerCase()];

  const names = Array.from(normalise(token).matchAll(wordsAndEscapes), ([, name = '']) => name);
  const words = names.flatMap((name) => (name.length > 64 ? [] : [name, ...name.split(camelCaseBreaks)]));

  return [...new Set(words.map(lowerCase))]
    .filter((word) => rankedWord.test(word) && !stopWords.has(word))
    .map(asPagefindWord);
}

/** Pagefind stems by the index's one language, which is English. */
export const asPagefindWord = (word: string) => (isRussian(word) ? stemOf(word) : word);

/**
 * In these tiers a word counts once for the whole document, so that a long log cannot outweigh the conversation. In
 * the others it counts once for each passage that has it.
 */
export const countsOnce = (tier: Tier) => tier === 'thinking' || tier === 'tool';

export interface TokenisedPassage {
  tier: Tier;
  tokens: string[];
}

/** Returns what makes a document's record, which is a small HTML page with a weighted paragraph for each tier. */
export function recordMaker(): (title: string, order: number, passages: TokenisedPassage[]) => string {
  const known = new Map<string, string[]>();

  function wordsOf(passages: TokenisedPassage[]): string {
    const words = new Set<string>();
    if (known.size > mostRememberedTokens) known.clear();

    for (const { tokens } of passages) {
      if (words.size > mostWords) break;

      for (const token of tokens) {
        let found = known.get(token);
        if (!found) known.set(token, (found = wordsIn(token)));
        for (const word of found) words.add(word);
      }
    }
    return [...words].join(' ');
  }

  const textOf = (tier: Tier, passages: TokenisedPassage[]) =>
    countsOnce(tier)
      ? wordsOf(passages)
      : passages
          .slice(0, mostPassages)
          .map((passage) => wordsOf([passage]))
          .join('\n');

  return (title, order, passages) => {
    const byTier = Map.groupBy(passages, ({ tier }) => tier);
    const paragraphs = tiers.map(
      (tier) => `<p data-pagefind-weight="${tierWeights[tier]}">${textOf(tier, byTier.get(tier) ?? [])}</p>`,
    );
    const heading = `<h1 data-pagefind-ignore>${title.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</h1>`;

    // Pagefind drops a page that has no words, so each has at least its number.
    const number = `<p data-pagefind-sort="order" data-pagefind-weight="0">${order}</p>`;
    return `<html lang="en"><body>${heading}${paragraphs.join('')}${number}</body></html>`;
  };
}
