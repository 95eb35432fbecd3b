// The build and the browser's worker both run this file, so it imports nothing of Node's.
import { createHighlighterCoreSync, type LanguageRegistration, type RegexEngine } from 'shiki/core';
import type { StyledRange } from '../ranges.ts';

// The theme's "colours" are class names. code.css gives each a light and a dark colour that meet the contrast floor.
const scopesByClass = {
  c: ['comment', 'punctuation.definition.comment', 'markup.quote'],
  k: ['keyword', 'storage', 'markup.deleted', 'punctuation.definition.template-expression'],
  s: ['string', 'markup.inline.raw', 'markup.underline.link'],
  n: ['constant', 'support.constant', 'variable.language', 'support.type.property-name', 'markup.heading'],
  f: ['entity.name.function', 'entity.name.command', 'support.function', 'entity.other.attribute-name'],
  t: ['entity.name.type', 'entity.other.inherited-class', 'support.type', 'support.class'],
  g: ['entity.name.tag', 'markup.inserted'],
  // Left plain, which is calmer and saves a third of the elements.
  plain: ['keyword.operator', 'storage.type.function.arrow', 'string.unquoted', 'meta.template.expression'],
};

const theme = {
  name: 'classes',
  fg: 'plain',
  bg: 'plain',
  settings: Object.entries(scopesByClass).map(([foreground, scope]) => ({ scope, settings: { foreground } })),
};

/** Grammars can take very long over long lines. A limit on time would make the result depend on the machine. */
const longestLine = 600;

export type Tokeniser = (text: string) => StyledRange[];

/** Each language has a highlighter of its own, since a loaded grammar can change how another one reads. */
export function createTokeniser(language: string, grammars: LanguageRegistration[], engine: RegexEngine): Tokeniser {
  const shiki = createHighlighterCoreSync({ engine, langs: grammars, themes: [theme], warnings: false });
  const options = { lang: language, theme: theme.name, tokenizeMaxLineLength: longestLine, tokenizeTimeLimit: 0 };

  return (text) => {
    const ranges: StyledRange[] = [];

    for (const { content, offset, color } of shiki.codeToTokensBase(text, options).flat()) {
      if (!color || color === 'plain' || !content.trim()) continue;

      const last = ranges.at(-1);
      if (last?.className === color && !text.slice(last.end, offset).trim()) last.end = offset + content.length;
      else ranges.push({ start: offset, end: offset + content.length, className: color });
    }

    return ranges;
  };
}

/** Reads the old and the new side each as a text of its own, with the rest blanked so that offsets hold. */
export function tokeniseDiff(diff: string, tokenise: Tokeniser): StyledRange[] {
  const lines = diff.split('\n');

  const side = (markers: string, shown: string) => {
    if (!lines.some((line) => line && shown.includes(line.charAt(0)))) return [];

    const blanked = lines.map((line) =>
      line && markers.includes(line.charAt(0)) ? ` ${line.slice(1)}` : ' '.repeat(line.length),
    );
    const rows: StyledRange[] = [];
    const ranges = tokenise(blanked.join('\n'));
    let [start, next] = [0, 0];

    for (const line of lines) {
      const end = start + line.length;
      while ((ranges[next]?.end ?? Infinity) <= start) next++;

      for (let index = next; line.length > 1 && shown.includes(line.charAt(0)); index++) {
        const range = ranges[index];
        if (!range || range.start >= end) break;
        rows.push({ ...range, start: Math.max(range.start, start + 1), end: Math.min(range.end, end) });
      }
      start = end + 1;
    }

    return rows;
  };

  return [...side('- ', '-'), ...side('+ ', '+ ')].sort((a, b) => a.start - b.start);
}
