import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';

const sampleEvery = 200;

/** Runs Node with these arguments. Gives its wall time in seconds, and the peak of its whole process tree in MB. */
export async function measure(args, { cwd, env = {}, memory = true }) {
  const start = performance.now();
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });

  let megabytes = 0;
  const sample = async () => {
    const now = await treeMemory(child.pid);
    megabytes = Math.max(megabytes, now);
  };
  const timer = memory && setInterval(sample, sampleEvery);

  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  const seconds = (performance.now() - start) / 1000;
  clearInterval(timer);

  if (code !== 0) throw new Error(`node ${args.join(' ')} failed:\n${stderr.slice(-2000)}`);
  return { seconds, megabytes };
}

async function treeMemory(root) {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const total = ([pid, , kilobytes]) =>
    rows.filter((row) => row[1] === pid).reduce((sum, row) => sum + total(row), kilobytes);

  const own = rows.find(([pid]) => pid === root);
  return own ? total(own) / 1024 : 0;
}

export function filesBelow(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

export function sizeOf(folder) {
  const files = filesBelow(folder);
  return { files: files.length, megabytes: files.reduce((sum, path) => sum + statSync(path).size, 0) / 1e6 };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Collects samples by row and column, and prints their medians with the ratio of the first column to the second. */
export function createTable(columns) {
  const rows = new Map();
  const shown = (value) =>
    value === undefined || Number.isNaN(value) ? '' : value.toLocaleString('en', { maximumSignificantDigits: 3 });

  return {
    add(row, column, value) {
      if (!rows.has(row))
        rows.set(
          row,
          columns.map(() => []),
        );
      rows.get(row)[columns.indexOf(column)].push(value);
      console.error(`  ${column}: ${row}: ${shown(value)}`);
    },

    print() {
      const lines = [...rows].map(([row, samples]) => {
        const medians = samples.map(median);
        return [row, ...medians.map(shown), ...(columns.length === 2 ? [shown(medians[0] / medians[1])] : [])];
      });
      const all = [['', ...columns, ...(columns.length === 2 ? ['Ratio'] : [])], ...lines];
      const width = (column) => Math.max(...all.map((line) => line[column].length));

      console.log();
      for (const line of all)
        console.log(
          line.map((cell, column) => (column ? cell.padStart(width(column)) : cell.padEnd(width(0)))).join('   '),
        );
    },
  };
}
