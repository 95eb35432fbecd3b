import MarkdownIt, { type StateCore, type StateInline, type Token } from 'markdown-it/browser';
import { isWebAddress } from './tree.ts';

// Sätteri is a little faster, but the Export menu needs the same reading in a browser, and these rules need hooks.
const replies = new MarkdownIt({ html: true, linkify: true });
replies.core.ruler.disable(['linkify', 'strip_references']);
replies.core.ruler.after('block', 'web_references', keepWebReferences);
replies.core.ruler.after('block', 'surplus_cells', keepSurplusCells);
replies.inline.ruler.before('escape', 'literal_backslash', literal(isLiteralBackslash));
replies.inline.ruler.before('link', 'subscript', literal(isSubscript));

const prompts = new MarkdownIt('zero', { linkify: true });
prompts.inline.ruler.enable(['backticks', 'linkify']);

// `isWebAddress` decides what becomes a link, and every address stays as it was written.
for (const parser of [replies, prompts]) {
  parser.validateLink = () => true;
  parser.normalizeLink = parser.normalizeLinkText = (url) => url;
}

/** The budgets keep padded rows and repeated references in proportion to the source. */
export function markdownTokens(source: string): Token[] {
  return replies.parse(source, { tableCellBudget: source.length, referenceBudget: source.length * 10 });
}

/** Only inline code and bare addresses. */
export function promptTokens(line: string): Token[] {
  return prompts.parseInline(line, {})[0]?.children ?? [];
}

/** The tokens that open each child of the current container. The caller reads a child to its end before the next. */
export function* children(tokens: Iterator<Token>): Generator<Token> {
  for (let next = tokens.next(); !next.done && next.value.nesting !== -1; next = tokens.next()) yield next.value;
}

/** A rule that takes one character as text before Markdown can take it as syntax. */
function literal(applies: (source: string, position: number) => boolean) {
  return (state: StateInline, silent: boolean) => {
    if (!applies(state.src, state.pos)) return false;

    if (!silent) state.pending += state.src.charAt(state.pos);
    state.pos++;
    return true;
  };
}

/** A backslash escapes only what could have been syntax, and nothing in a Windows path or a pattern such as `\d\*`. */
function isLiteralBackslash(source: string, position: number): boolean {
  if (source[position] !== '\\') return false;

  const before =
    source
      .slice(Math.max(0, position - 80), position)
      .split(/\s/)
      .at(-1) ?? '';
  const [after = ''] = source.slice(position, position + 80).split(/\s/, 1);
  const listMarker = /^\d+$/.test(before) ? /^\\[.)]/ : before ? undefined : /^\\[-+]/;
  const isEscape = /^\\[\\`*_[\]<>|#~$&!]/.test(after) || listMarker?.test(after);

  return !isEscape || /\\[a-z\d]/i.test(before + after);
}

const webLink = /\[[^[\]\n]{0,200}\]\(https?:/y;

/** As in `handlers[0](event)`. */
function isSubscript(source: string, position: number): boolean {
  if (source[position] !== '[' || !/[a-z\d\])]/i.test(source.charAt(position - 1))) return false;

  webLink.lastIndex = position;
  return !webLink.test(source);
}

/** `[key]: value` and a footnote define no link. */
function keepWebReferences({ env }: StateCore): void {
  if (!env.references) return;
  env.references = Object.fromEntries(Object.entries(env.references).filter(([, { href }]) => isWebAddress(href)));
}

/** Markdown drops the cells that a row has beyond its header's. Most come from a `|` in code. Others join the last. */
function keepSurplusCells({ src, tokens }: StateCore): void {
  if (!src.includes('|')) return;

  let lines: string[] | undefined;
  let row = '';
  let cells: Token[] = [];

  for (const token of tokens) {
    if (token.type === 'inline') cells.push(token);
    if (token.type === 'tr_open') [row, cells] = [(lines ??= src.split('\n'))[token.map?.[0] ?? 0] ?? '', []];
    if (token.type === 'th_open') row = '';
    if (token.type !== 'tr_close' || cellsOf(row).length <= cells.length) continue;

    const written = cellsOf(row.replace(/`[^`]*`/g, (code) => code.replace(/(?<!\\)\|/g, '\\|')));
    for (const [index, cell] of cells.entries()) {
      const own = written.slice(index, index === cells.length - 1 ? undefined : index + 1);
      cell.content = own.join('|').replaceAll('\\|', '|').trim();
    }
  }
}

function cellsOf(row: string): string[] {
  return row
    .trimEnd()
    .replace(/^[\s>]*\|?|(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/);
}
