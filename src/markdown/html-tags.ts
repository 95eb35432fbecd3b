import type { Token } from 'markdown-it/browser';
import type { PhrasingContent } from 'mdast';
import type { HtmlReader } from './inline.ts';
import { markdownLimits, text } from './tree.ts';

const tagPattern = /<(\/?)([a-z]+)((?:[ /][^<>\n]{0,200})?)>/g;

// A tag with any other attribute is code that someone is talking about.
const plainAttributes = /^(?: (?:open|(?:align|colspan|rowspan)="\w{1,7}")){0,3} ?\/?$/;

const styles = ['b', 'strong', 'i', 'em', 'code', 'sub', 'sup', 'kbd'];
const holders = ['details', 'summary', 'td', 'th', ...styles];

/** The tags that can be allowed, each with those that it may stand in. `''` is the text itself. */
const parents = new Map([
  ['details', ['', 'details', 'td']],
  ['summary', ['details']],
  ['table', ['', 'details', 'td']],
  ...['thead', 'tbody', 'tfoot'].map((name): [string, string[]] => [name, ['table']]),
  ['tr', ['table', 'thead', 'tbody', 'tfoot']],
  ['th', ['tr']],
  ['td', ['tr']],
  ...styles.map((name): [string, string[]] => [name, name === 'kbd' ? ['', ...holders] : holders]),
]);

export const allowedTagNames = [...parents.keys()];

interface Tag {
  token: Token;
  source: string;
  name: string;
  /** Where it starts in its token's content. */
  offset: number;
  isClosing: boolean;
  isPlain: boolean;
  /** The text on each side, up to the next tag or delimiter. */
  before: string;
  after: string;
  isInCell: boolean;
  /** The place of the tag that closes it. */
  end?: number;
  becomes?: PhrasingContent;
}

/** Decides which tags of a text are meant as HTML. One that is only named, as in "wrap it in <td></td>", is text. */
export function htmlReaderOf(tokens: Token[]): HtmlReader {
  const tags = findTags(tokens);
  if (tags.length === 0) return ({ content }) => [text(content)];

  pair(tags);
  chooseAllowed(tags);

  const allowed = new Map<Token, Tag[]>();
  for (const tag of tags) {
    if (tag.becomes && !allowed.get(tag.token)?.push(tag)) allowed.set(tag.token, [tag]);
  }

  return (token) => {
    const own = allowed.get(token);
    if (!own) return [text(token.content)];

    // A line break beside a tag only lays the HTML out.
    const between = (start: number, end?: number) => text(token.content.slice(start, end).replace(/^\n|\n$/g, ' '));
    let position = 0;

    const nodes = own.flatMap(({ offset, source, becomes = text(source) }) => {
      const before = between(position, offset);
      position = offset + source.length;
      return [before, becomes];
    });
    return [...nodes, between(position)];
  };
}

function findTags(tokens: Token[]): Tag[] {
  const tags: Tag[] = [];
  const textOf = (token?: Token) => (token?.tag === 'br' ? '\n' : token?.content || token?.markup || '');

  const add = (token: Token, isInCell: boolean, outerBefore = '', outerAfter = '') => {
    const { content } = token;
    const matches = [...content.matchAll(tagPattern)];

    for (const [index, { 0: source, 1: slash, 2: name = '', 3: attributes = '', index: offset }] of matches.entries()) {
      const before = content.charAt(offset - 1) || outerBefore;
      const after = content.slice(offset + source.length, matches[index + 1]?.index) + outerAfter;
      const isPlain = plainAttributes.test(attributes);
      tags.push({ token, source, name, offset, isClosing: slash === '/', isPlain, before, after, isInCell });
    }
  };

  for (const [index, token] of tokens.entries()) {
    if (token.type === 'html_block') add(token, false);
    if (!token.children || !token.content.includes('<')) continue;

    for (const [place, child] of token.children.entries()) {
      if (child.type !== 'html_inline') continue;
      const isInCell = /^t[dh]$/.test(tokens[index - 1]?.tag ?? '');
      add(child, isInCell, textOf(token.children[place - 1]), textOf(token.children[place + 1]));
    }
  }

  return tags;
}

function pair(tags: Tag[]): void {
  const open = new Map(allowedTagNames.map((name): [string, Tag[]] => [name, []]));

  for (const [index, tag] of tags.entries()) {
    const opening = tag.isClosing ? open.get(tag.name)?.pop() : undefined;
    if (opening?.isPlain && tag.isPlain) opening.end = index;
    if (!tag.isClosing) open.get(tag.name)?.push(tag);
  }
}

/** A browser would move such a tag, or the text after it, out in front of its table. */
function breaksTable({ name, isClosing, isPlain, end, after }: Tag): boolean {
  if (!/^t(able|head|body|foot|r|d|h)$/.test(name)) return false;
  if (!isPlain || (!isClosing && end === undefined)) return true;

  const textMayFollow = isClosing ? name === 'table' : name === 'td' || name === 'th';
  return !textMayFollow && after.trim() !== '';
}

function chooseAllowed(tags: Tag[]): void {
  let count = 0;
  const breaksSoFar = tags.map((tag) => (count += Number(breaksTable(tag))));
  const open: Tag[] = [];

  for (const [index, tag] of tags.entries()) {
    const { name, source, end, token, after } = tag;
    const parent = open.at(-1);

    if (name === 'br' && tag.isPlain) {
      const isInCell = tag.isInCell || open.some((outer) => outer.name === 'td' || outer.name === 'th');
      const endsLine = after.startsWith('\n') && !tag.before.endsWith(' ');
      if (isInCell || endsLine) tag.becomes = text(endsLine && token.type === 'html_inline' ? '' : '\n');
    } else if (parent?.end === index) {
      open.pop();
      tag.becomes = { type: 'html', value: source };
    } else if (end !== undefined && end < (parent?.end ?? Infinity) && open.length < markdownLimits.depth / 4) {
      const isEmpty = end === index + 1 && (after === '' || after.startsWith('</')) && name !== 'td' && name !== 'th';
      const isMidSentence = !parent && name !== 'kbd' && token.type !== 'html_block';
      const isBroken = name === 'table' && breaksSoFar[end] !== (breaksSoFar[index - 1] ?? 0);
      if (isEmpty || isMidSentence || isBroken || !parents.get(name)?.includes(parent?.name ?? '')) continue;

      open.push(tag);
      tag.becomes = { type: 'html', value: source };
    }
  }
}
