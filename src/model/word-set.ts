/** A list of words, written with spaces between them. */
export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}
