import { bundledLanguagesInfo } from 'shiki/langs';
import { findLanguage } from '../../model/languages.ts';

const grammars = new Map<string, string>([
  ...bundledLanguagesInfo.flatMap(({ id, aliases = [] }) => [id, ...aliases].map((name) => [name, id] as const)),
  // Each of JavaScript's four grammars takes a third of a second to compile, and two of them read all it has.
  ['javascript', 'typescript'],
  ['jsx', 'tsx'],
]);

/** The grammar for a language's name, a path or a fence's label. */
export function languageOf(label: string | null | undefined): string | undefined {
  return findLanguage(label ?? '', grammars);
}
