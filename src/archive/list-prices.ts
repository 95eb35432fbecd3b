import { createRequire } from 'node:module';
import type * as PriceList from '@pydantic/genai-prices';
import type { ModelUsage, Session } from '../model/session.ts';
import { costOf, type Price, type PricedUsage, totalTokens } from '../model/usage.ts';
import { subagentOf, walkSession } from '../model/walk.ts';

let priceList: typeof PriceList | undefined;
const prices = new Map<string, Price | null>();

/** The vendors' list price of each of a session's models, on the day of use. */
export function usageAtListPrices(session: Session): PricedUsage[] | undefined {
  const rows = session.usageByModel ?? (session.usage && [{ ...session.usage, model: onlyModel(session), day: null }]);

  return rows
    ?.filter((row) => totalTokens(row) > 0)
    .map((row: ModelUsage) => {
      const price = row.model && listPrice(row.model, row.day ?? session.startedAt?.slice(0, 10));
      return { ...row, costUsd: price ? costOf(row, price) : null };
    });
}

/** Where a log has only one total, it can be priced if a single model used it all. */
function onlyModel(session: Session): string | null {
  const models = new Set(session.models);
  for (const { block } of walkSession(session)) {
    const model = subagentOf(block)?.model;
    if (model) models.add(model);
  }
  return models.size === 1 ? ([...models][0] ?? null) : null;
}

function listPrice(model: string, day: string | undefined): Price | null {
  const key = `${day} ${model}`;
  if (!prices.has(key)) prices.set(key, lookUp(model, day));
  return prices.get(key) ?? null;
}

function lookUp(model: string, day: string | undefined): Price | null {
  // The list is large, and many sites have no session that records tokens.
  const { calcPrice } = (priceList ??= createRequire(import.meta.url)('@pydantic/genai-prices') as typeof PriceList);

  // Routers put a prefix before a model's id, and agents a setting after it.
  const bare = model.slice(model.lastIndexOf('/') + 1);
  const spellings = new Set([model, bare, bare.replace(/(-(thinking|high|medium|low|xhigh)|\[1m\])+$/g, '')]);
  const timestamp = new Date(`${day}T12:00:00Z`);
  const options = Number.isNaN(timestamp.getTime()) ? {} : { timestamp };

  for (const spelling of spellings) {
    const listed = calcPrice({}, spelling, options)?.model_price;
    // The higher tiers apply to very long requests, which a day's total says nothing of.
    const rate = (name: string) => {
      const price = listed?.[`${name}_mtok`];
      return typeof price === 'object' ? price.base : price;
    };

    const [input, output] = [rate('input'), rate('output')];
    if (input !== undefined && output !== undefined) {
      return { input, output, cacheRead: rate('cache_read'), cacheWrite: rate('cache_write') };
    }
  }

  return null;
}
