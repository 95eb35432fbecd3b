import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import type { Tinypool } from 'tinypool';
import { UserError } from '../model/errors.ts';
import { entryPoint } from '../options/installation.ts';

export type Progress = (done: number, total: number) => void;

export interface Batch<Item, Context> {
  items: Item[];
  context: Context;
}

export interface Job<Item, Context, Result> extends Batch<Item, Context> {
  /** An export of the pool's entry point. */
  task: (batch: Batch<Item, Context>) => Result[] | Promise<Result[]>;
  name: string;
  /** An item's cost, in bytes of text or their like. */
  weigh(item: Item): number;
  onProgress?: Progress | undefined;
}

export interface Pool {
  /** The results, in the order of the items. */
  run<Item, Context, Result>(job: Job<Item, Context, Result>): Promise<Result[]>;
  close(): Promise<void>;
}

export interface PoolSettings {
  mostThreads?: number;
  /** Large work goes to a thread even if it cannot be shared, because this thread has other work meanwhile. */
  inBackground?: boolean;
}

const batchWeight = 1_000_000;

// Each thread loads and warms up its own copy of the code, which only this much work repays.
const weightPerThread = 12_000_000;

/** Spreads work over the cores, or does it on this thread where there is too little to share. */
export function createPool(entry: string, { mostThreads = Infinity, inBackground }: PoolSettings = {}): Pool {
  let threads: Tinypool | undefined;

  async function run<Item, Context, Result>(job: Job<Item, Context, Result>): Promise<Result[]> {
    const { batches, weight } = batched(job.items, job.weigh);
    const repaid = Math.floor(weight / weightPerThread);
    const threadCount = Math.min(availableParallelism(), mostThreads, batches.length, repaid);
    if (threadCount > (inBackground ? 0 : 1)) threads ??= await startThreads(entry, threadCount);

    let done = 0;
    const runBatch = async (items: Item[]): Promise<Result[]> => {
      const batch = { items, context: job.context };
      const results = await (threads ? threads.run(batch, { name: job.name }).catch(rethrow) : job.task(batch));
      job.onProgress?.((done += items.length), job.items.length);
      return results;
    };

    if (threads) return (await Promise.all(batches.map(runBatch))).flat();

    const results: Result[][] = [];
    for (const items of batches) results.push(await runBatch(items));
    return results.flat();
  }

  return { run, close: async () => threads?.destroy() };
}

async function startThreads(entry: string, count: number): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');

  return new Tinypool({
    filename: pathToFileURL(entryPoint(entry)).href,
    minThreads: count,
    maxThreads: count,
    // Left to itself, V8 takes a further 150 MB a thread for no gain in speed.
    resourceLimits: { maxYoungGenerationSizeMb: 24 },
  });
}

function batched<Item>(items: Item[], weigh: (item: Item) => number): { batches: Item[][]; weight: number } {
  const batches: Item[][] = [];
  let weight = 0;
  let room = 0;

  for (const item of items) {
    if (room <= 0) {
      batches.push([]);
      room = batchWeight;
    }
    batches.at(-1)?.push(item);
    room -= weigh(item);
    weight += weigh(item);
  }

  return { batches, weight };
}

/** An error loses its class on the way from a thread. */
function rethrow(error: Error): never {
  throw error.name === 'UserError' ? new UserError(error.message) : error;
}
