import type { Search } from './search.ts';

export const quotedList = (texts: string[]) => texts.map((text) => `“${text}”`).join(' or ');

/** Sentences that say how the search differs from what was typed. The page, `find` and agents all get these. */
export function notesOn({ query, corrections, absent }: Search, hasResults: boolean): string[] {
  const notes: string[] = [];

  if (corrections.length > 0) {
    const typed = quotedList(corrections.map(({ typed }) => typed));
    notes.push(`No session has ${typed}, so this is a search for “${query.text}”.`);
  }

  // Where the query is one term, "Nothing matches" has said it all.
  if (absent.length > 0 && query.terms.length > 1) {
    const rest = hasResults ? ' These results match the rest of the query.' : '';
    notes.push(`No session has ${quotedList(absent.map(({ text }) => text))}.${rest}`);
  }

  const phrases = query.terms.filter(({ kind }) => kind === 'quoted');
  if (!hasResults && absent.length === 0 && phrases.length > 1) {
    notes.push('A result must have every phrase that is in quotes.');
  }
  return notes;
}
