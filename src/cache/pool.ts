import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { getHeapStatistics } from 'node:v8';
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
  /** The result for an item that exhausts the heap. With this, a very large item runs in a process of its own. */
  whenOutOfMemory?(item: Item): Result;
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

// Text takes some 20 times its size on the heap, and a file of very short lines far more.
const riskyWeight = getHeapStatistics().heap_size_limit / 200;

/** Spreads work over the cores, or does it on this thread where there is too little to share. */
export function createPool(entry: string, { mostThreads = Infinity, inBackground }: PoolSettings = {}): Pool {
  let threads: Tinypool | undefined;

  async function run<Item, Context, Result>(job: Job<Item, Context, Result>): Promise<Result[]> {
    const isRisky = (item: Item) => job.whenOutOfMemory !== undefined && job.weigh(item) > riskyWeight;
    const { batches, weight } = batched(job.items, job.weigh, isRisky);
    const repaid = Math.floor(weight / weightPerThread);
    const threadCount = Math.min(availableParallelism(), mostThreads, batches.length, repaid);
    if (threadCount > (inBackground ? 0 : 1)) threads ??= await startThreads(entry, threadCount);

    let done = 0;
    let apart = Promise.resolve<Result[]>([]);
    const runBatch = async (items: Item[]): Promise<Result[]> => {
      const batch = { items, context: job.context };
      const inThread = () => (threads ? threads.run(batch, { name: job.name }).catch(rethrow) : job.task(batch));
      // One at a time, since each may take all the memory that there is.
      const results = await (items.some(isRisky)
        ? (apart = apart.then(() => runApart(entry, job, items)))
        : inThread());

      // Lets a signal be handled.
      await setImmediate();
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
    // Left to itself, V8 takes far more memory for no further gain in speed.
    resourceLimits: { maxYoungGenerationSizeMb: 48 },
  });
}

const childProgram = `process.once('message', async ({ url, name, batch }) => {
  const reply = await import(url).then((tasks) => tasks[name](batch)).then(
    (results) => ({ results }),
    ({ name, message, stack }) => ({ error: { name, message, stack } }),
  );
  process.send(reply, () => process.exit());
});`;

/** V8 ends the whole process when its heap is exhausted, even from a thread, so only another process is safe. */
async function runApart<Item, Context, Result>(
  entry: string,
  job: Job<Item, Context, Result>,
  items: Item[],
): Promise<Result[]> {
  const heapOptions = process.execArgv.filter((option) => option.startsWith('--max'));
  const child = spawn(process.execPath, [...heapOptions, '--eval', childProgram], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
  });

  let reply: { results?: Result[]; error?: Error } = {};
  child.once('message', (message: typeof reply) => (reply = message));
  child.send({ url: pathToFileURL(entryPoint(entry)).href, name: job.name, batch: { items, context: job.context } });
  const [code, signal] = await once(child, 'close');

  if (reply.error) rethrow(Object.assign(new Error(), reply.error));
  if (reply.results) return reply.results;
  if (code !== 134 && !['SIGABRT', 'SIGTRAP', 'SIGKILL'].includes(signal))
    throw new Error(`A worker ended with ${signal ?? code}.`);
  return items.flatMap((item) => job.whenOutOfMemory?.(item) ?? []);
}

function batched<Item>(
  items: Item[],
  weigh: (item: Item) => number,
  standsAlone: (item: Item) => boolean,
): { batches: Item[][]; weight: number } {
  const batches: Item[][] = [];
  let weight = 0;
  let room = 0;

  for (const item of items) {
    if (room <= 0 || standsAlone(item)) {
      batches.push([]);
      room = batchWeight;
    }
    batches.at(-1)?.push(item);
    room -= standsAlone(item) ? Infinity : weigh(item);
    weight += standsAlone(item) ? 0 : weigh(item);
  }

  return { batches, weight };
}

/** An error loses its class on the way from a thread. */
function rethrow(error: Error): never {
  throw error.name === 'UserError' ? new UserError(error.message) : error;
}
