import type { Code, Paragraph, Parent, PhrasingContent, RootContent, Text } from 'mdast';

// Replies and prompts are read into mdast (https://github.com/syntax-tree/mdast), with the additions below.
// A line feed in a text node is a line break, every link leads to the web, and an `html` node is one allowed tag.
declare module 'mdast' {
  interface ParagraphData {
    /** The spaces of `verbatim` count, and the columns of `preformatted` too. `html` has at least one allowed tag. */
    layout?: 'verbatim' | 'preformatted' | 'html';
  }

  interface CodeData {
    /** This is a whole text that is past the limits. */
    isUnparsed?: boolean;
  }

  interface LinkData {
    /** Remote images are never loaded, so each is a link. */
    isImage?: boolean;
  }

  interface TextData {
    /** The text is this in brackets: a link's title, or a target that cannot be followed from the site. */
    linkDetail?: string;
  }

  interface PhrasingContentMap {
    promptSyntax: PromptSyntax;
  }

  interface RootContentMap {
    promptSyntax: PromptSyntax;
  }
}

/** Part of a prompt that looks like Markdown. It keeps its `#`, `-` or `**`. */
export interface PromptSyntax extends Parent {
  type: 'promptSyntax';
  look: 'heading' | 'item' | 'bold';
  children: PhrasingContent[];
}

export type NodeOf<Type extends RootContent['type']> = Extract<RootContent, { type: Type }>;

/** The blocks that the parsers make. */
export type MarkdownBlock = NodeOf<
  'paragraph' | 'heading' | 'blockquote' | 'list' | 'table' | 'code' | 'thematicBreak'
>;

export const markdownLimits = { characters: 250_000, depth: 40, address: 2000 };

export const text = (value: string): Text => ({ type: 'text', value });

export function paragraph(children: PhrasingContent[], layout?: NonNullable<Paragraph['data']>['layout']): Paragraph {
  return layout ? { type: 'paragraph', children, data: { layout } } : { type: 'paragraph', children };
}

/** `label` is all that follows the opening fence. */
export function fencedCode(value: string, label = ''): Code {
  const [, lang = null, meta = null] = /^(\S+)(?:\s+(.+))?$/s.exec(label.trim()) ?? [];
  return { type: 'code', lang, meta, value };
}

export function labelOf({ lang, meta }: Code): string {
  return [lang, meta].filter(Boolean).join(' ');
}

export const unparsed = (value: string): Code => ({ type: 'code', value, data: { isUnparsed: true } });

/** The blocks in a quote or a list item. mdast's own type also allows nodes that the parsers never make. */
export function blocksIn({ children }: NodeOf<'blockquote' | 'listItem'>): MarkdownBlock[] {
  return children as MarkdownBlock[];
}

/** All that is left of an HTML tag in plain text is the gap that it makes. */
export function gapFor(tag: string, betweenCells = ' '): string {
  if (/^<\/t[dh]/.test(tag)) return betweenCells;
  return /^<\/(tr|summary|details)/.test(tag) ? '\n' : '';
}

export function textOf(nodes: PhrasingContent[], withLinkDetails = true): string {
  let result = '';

  for (const node of nodes) {
    if (node.type === 'text' && node.data?.linkDetail && !withLinkDetails) continue;

    if (node.type === 'html') result += gapFor(node.value);
    else if ('value' in node) result += node.value;
    else if ('children' in node) result += textOf(node.children, withLinkDetails);
  }

  return result;
}

/** One relative, malformed or very long link would fail a whole write to Notion. */
export function isWebAddress(target: string): boolean {
  return /^https?:\/\//i.test(target) && URL.canParse(target) && new URL(target).href.length <= markdownLimits.address;
}

/** Whether a link's label already is its address. */
export function showsAddress({ url, children }: NodeOf<'link'>): boolean {
  return [url, url.replace(/^\w+:\/*/, '')].includes(textOf(children));
}
