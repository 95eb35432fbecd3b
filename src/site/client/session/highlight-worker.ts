import type { RegexEngine } from 'shiki/core';
import { createOnigurumaEngine } from 'shiki/engine/oniguruma';
import { createTokeniser, tokeniseDiff, type Tokeniser } from '../../../render/highlight/tokens.ts';

export interface HighlightRequest {
  /** The address of the folder of grammars. */
  grammars: string;
  language: string;
  text: string;
  diff: boolean;
}

let engine: Promise<RegexEngine> | undefined;
const tokenisers = new Map<string, Promise<Tokeniser>>();

async function loadTokeniser({ grammars, language }: HighlightRequest): Promise<Tokeniser> {
  engine ??= fetch(`${grammars}onig.wasm`).then(async (response) =>
    createOnigurumaEngine(await response.arrayBuffer()),
  );

  const response = await fetch(`${grammars}${language}.json`);
  return createTokeniser(language, await response.json(), await engine);
}

addEventListener('message', async ({ data, ports: [port] }: MessageEvent<HighlightRequest>) => {
  const loading = tokenisers.get(data.language) ?? loadTokeniser(data);
  tokenisers.set(data.language, loading);

  const tokenise = await loading.catch((): Tokeniser => () => []);
  port?.postMessage(data.diff ? tokeniseDiff(data.text, tokenise) : tokenise(data.text));
});
