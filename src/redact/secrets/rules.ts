import type { Search } from '../landmarks.ts';
import { matches } from '../patterns.ts';
import { spanEnding, type Finder } from '../spans.ts';
import { isPlaceholder } from './values.ts';

export interface Rule {
  kind: string;
  /** It ends with the value as its last group. */
  pattern: RegExp;
  accepts?(value: string): boolean;
}

export type MarkedRule = Rule & Pick<Search, 'landmarks'>;

export function finderBy({ kind, pattern, accepts }: Rule): Finder {
  return (text) =>
    matches(pattern, text).flatMap((match) => {
      const value = match.at(-1) ?? '';
      return !isPlaceholder(value) && (accepts?.(value) ?? true) ? spanEnding(match, value, kind) : [];
    });
}

export const searchBy = (rule: MarkedRule): Search => ({ landmarks: rule.landmarks, find: finderBy(rule) });
