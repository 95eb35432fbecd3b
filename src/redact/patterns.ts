/** One pattern that matches what any of these does. Their own flags are ignored. */
export function anyOf(patterns: RegExp[], flags = ''): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}

/** A pattern that matches each of these in turn. */
export function sequence(patterns: RegExp[], flags = ''): RegExp {
  return new RegExp(patterns.map(({ source }) => `(?:${source})`).join(''), flags);
}

/** Like `matchAll`, which copies its pattern on every call: on short strings that costs more than the search. */
export function matches(pattern: RegExp, text: string): RegExpExecArray[] {
  const found = [];

  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) found.push(match);
  return found;
}

/** Tries a sticky pattern at one position. */
export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

export const endOf = (match: RegExpExecArray) => match.index + match[0].length;
