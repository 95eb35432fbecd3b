import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { LanguageRegistration, RegexEngine } from 'shiki/core';
import { createOnigurumaEngine } from 'shiki/engine/oniguruma';
import { bundledLanguagesInfo } from 'shiki/langs';
import { createTokeniser, type Tokeniser } from './tokens.ts';

const readEngine = () => readFileSync(createRequire(import.meta.url).resolve('shiki/onig.wasm'));

/** A language's grammar, after those that it embeds. */
async function grammarsOf(language: string): Promise<LanguageRegistration[]> {
  const module = await bundledLanguagesInfo.find(({ id }) => id === language)?.import();
  return [...new Set(module?.default)];
}

let engine: Promise<RegexEngine> | undefined;
const tokenisers = new Map<string, Tokeniser>();

export async function tokeniserFor(language: string): Promise<Tokeniser> {
  engine ??= createOnigurumaEngine(readEngine());

  const tokeniser = tokenisers.get(language) ?? createTokeniser(language, await grammarsOf(language), await engine);
  tokenisers.set(language, tokeniser);
  return tokeniser;
}

/** The files that browsers need in order to highlight these languages. */
export async function grammarFiles(languages: Iterable<string>): Promise<{ path: string; content: string | Buffer }[]> {
  const grammars = await Promise.all(
    [...new Set(languages)].sort().map(async (language) => ({
      path: `${language}.json`,
      content: JSON.stringify(await grammarsOf(language)),
    })),
  );

  return grammars.length > 0 ? [...grammars, { path: 'onig.wasm', content: readEngine() }] : [];
}
