import { onTestFinished } from 'vitest';
import { startDestination } from './destination.ts';

export { Killed } from './destination.ts';

export const kinds = ['notionPage', 'notionDatabase', 'cloud', 'scoped', 'dataCenter'];

export async function destination(kind, options) {
  const wiki = await startDestination(kind, options);
  onTestFinished(wiki.close);
  return wiki;
}

export const actions = (results) => results.map(({ action }) => action);
