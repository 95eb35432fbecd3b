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

const sharedUnits = new Uint16Array(1 << 18);
const sharedBytes = Buffer.from(sharedUnits.buffer);
let sharedText = '';

/**
 * The text's code units and then a zero, as an array is several times quicker to read than a string. The next call
 * overwrites it.
 */
export function codeUnitsOf(text: string): Uint16Array {
  if (text === sharedText) return sharedUnits;

  const fits = text.length < sharedUnits.length;
  const units = fits ? sharedUnits : new Uint16Array(text.length + 1);

  (fits ? sharedBytes : Buffer.from(units.buffer)).write(text, 'utf16le');
  units[text.length] = 0;
  if (fits) sharedText = text;
  return units;
}

/** A table with an entry for every code unit, whose bits say which of the patterns match that ASCII character. */
export function characterTable(patterns: RegExp[]): Uint8Array {
  const table = new Uint8Array(1 << 16);
  for (let code = 0; code < 128; code++) {
    table[code] = patterns.reduce((bits, pattern, bit) => bits | (+pattern.test(String.fromCharCode(code)) << bit), 0);
  }
  return table;
}

/** Remembers the latest results for short texts, as a transcript says the same few words over and over. */
export function memoised<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, { result: Result }>();

  return (text) => {
    let known = results.get(text);
    if (!known) {
      if (results.size > 4000) results.clear();
      // A copy, as a part of a string keeps all of that string in memory.
      results.set(` ${text}`.slice(1), (known = { result: compute(text) }));
    }
    return known.result;
  };
}
