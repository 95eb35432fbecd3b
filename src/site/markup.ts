import { escapeXml } from '../model/text.ts';

/** HTML or XML that is safe to insert. Only `html` makes it. */
export interface Markup {
  readonly markup: string;
}

type Part = Markup | string | number | null | undefined | false | Part[];

function written(part: Part): string {
  if (typeof part === 'string') return escapeXml(part);
  if (typeof part === 'number') return String(part);
  return Array.isArray(part) ? part.map(written).join('') : part ? part.markup : '';
}

/** For what both the build and the browser draw. A string is always text, in an element or a double-quoted attribute. */
export function html(template: TemplateStringsArray, ...parts: Part[]): Markup {
  return { markup: template.reduce((markup, literal, index) => markup + written(parts[index - 1]) + literal) };
}
