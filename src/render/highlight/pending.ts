import type { Element } from 'hast';
import { wrapRanges } from '../tree.ts';
import { tokeniserFor } from './grammars.ts';
import { tokeniseDiff } from './tokens.ts';

/** Code on a page that is still without colours. */
export interface PendingCode {
  code: Element;
  text: string;
  language: string;
  diff: boolean;
  /** Code in prose is seen without opening anything, so it comes first. */
  role: 'prose' | 'tool' | 'rest';
}

/** In characters. They alone decide what is highlighted, so that a page is the same in every build. */
const budgets = {
  /** Browsers highlight what is left, when it comes into view. */
  page: { block: 6000, prose: 12_000, tool: 6000 },
  /** Nothing highlights what is left. */
  final: { block: 40_000, prose: 200_000, tool: 400_000 },
};

/** Highlights what the budget allows, and names the language on the rest. Returns the languages of that rest. */
export async function highlightPending(pendingCode: PendingCode[], place: keyof typeof budgets): Promise<string[]> {
  const budget = budgets[place];

  // A page whose tool calls do not all fit has its reader load grammars anyway, so the build spends nothing on them.
  const inTools = pendingCode.reduce((sum, { role, text }) => sum + (role === 'tool' ? text.length : 0), 0);
  const left = { prose: budget.prose, tool: place === 'page' && inTools > budget.tool ? 0 : budget.tool, rest: 0 };
  const deferred = new Set<string>();

  for (const { code, text, language, diff, role } of pendingCode) {
    if (text.length > Math.min(budget.block, left[role])) {
      code.properties.dataLanguage = language;
      deferred.add(language);
      continue;
    }

    const tokenise = await tokeniserFor(language);
    wrapRanges([code], diff ? tokeniseDiff(text, tokenise) : tokenise(text));
    left[role] -= text.length;
  }

  return [...deferred];
}
