import { fenceAfter } from '../scanning.ts';

// The Codex app draws directives such as `::code-comment{title="…" file="…"}` as cards and links.

type Attributes = Partial<Record<string, string>>;

const value = String.raw`"(?:[^"\\\n]|\\.){0,20000}"|[^\s"{}]{1,1000}`;
const attribute = new RegExp(String.raw`([\w-]{1,40})=(${value})`, 'g');
const codeSpanOrDirective = new RegExp(
  String.raw`\`[^\`]*\`|(?<![\w:])(:{1,3})([a-z][a-z-]{0,40})\{((?: ?[\w-]{1,40}=(?:${value}),?(?=[ }])){0,20}) ?\}`,
  'g',
);

function attributesOf(text: string): Attributes {
  const unquoted = (given: string) =>
    given.startsWith('"')
      ? given.slice(1, -1).replace(/\\(["\\n])/g, (_, sign) => (sign === 'n' ? '\n' : sign))
      : given;
  return Object.fromEntries(Array.from(text.matchAll(attribute), ([, name, given = '']) => [name, unquoted(given)]));
}

/** A reviewer's finding, as Markdown. */
export function findingText(title: string, place: string, body: string): string {
  const heading = [title && `**${title}**`, place && `\`${place}\``].filter(Boolean).join(' ');
  return [heading, body].filter(Boolean).join('\n\n');
}

function directiveText(name: string, attributes: Attributes): string {
  const { title = '', body = '', file, path, start, end } = attributes;
  const lines = end && end !== start ? `${start}-${end}` : start;
  const place = [file ?? path, lines].filter(Boolean).join(':');

  if (name === 'code-comment') return `${findingText(title, place, body)}\n`;
  if (name.endsWith('citation') && place) return `\`${place}\``;

  const details = Object.entries(attributes).map(([key, given]) => `${key}: ${given}`);
  return `*${name.replaceAll('-', ' ')}*${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
}

/** A reply with the app's directives and plan tags written as plain Markdown. Those quoted in code stay. */
export function withoutDirectives(reply: string): string {
  if (!/:[a-z-]{1,41}\{|<proposed_plan>/.test(reply)) return reply;
  let fence = '';

  const lines = reply.split('\n').flatMap((line) => {
    fence = fenceAfter(line, fence);
    if (fence) return line;
    if (/^<\/?proposed_plan>$/.test(line)) return [];

    // Selectors such as `a :hover{}` have no hyphen after one colon, and pseudo-elements have no attributes.
    return line.replace(codeSpanOrDirective, (whole, colons?: string, name = '', attributes = '') => {
      const isDirective = colons && (attributes ? colons !== ':' || name.includes('-') : whole === line);
      return isDirective ? directiveText(name, attributesOf(attributes)) : whole;
    });
  });

  return lines.join('\n').trimEnd();
}
