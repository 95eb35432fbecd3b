import { type CachedFile, digestOf, readUnits, type Unit } from '../cache/store.ts';
import type { Summary } from '../model/summary.ts';
import { bundleFolder, type Manifest } from './layout.ts';
import type { Shard } from './plan.ts';

/** Write-ups have shards of their own, since only a build of the site knows them. */
export type Shards = Record<'sessions' | 'pages', Shard[]>;

export function readShards(folder: string): Shards {
  const units = [...readUnits<Shard['meta']>(folder)];
  const named = (group: string) => units.filter(([name]) => name.startsWith(group)).map(([, shard]) => shard);
  return { sessions: named('sessions'), pages: named('pages') };
}

export function shardUnits(shards: Shards): Map<string, Unit<unknown>> {
  const named = Object.entries(shards).flatMap(([group, list]) =>
    list.map((shard): [string, Shard] => [`${group} ${shard.meta.name}`, shard]),
  );
  return new Map(named.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A merged index needs only its data. The scripts, styles and WebAssembly of the first bundle serve all. */
const isIndexData = ({ path }: CachedFile) => /\.pf_\w+$|^pagefind-entry\.json$/.test(path);

/** Gives each of the shards' files its path in the site, and lists the shards in a manifest. */
export function layOut({ sessions, pages }: Shards, summaries: Summary[]): { manifest: Manifest; files: CachedFile[] } {
  const digests = new Map(summaries.map(({ id, digest }) => [id, digest]));
  const largestFirst = (a: Shard, b: Shard) =>
    b.meta.copies.length - a.meta.copies.length || (a.meta.name < b.meta.name ? -1 : 1);

  const placed = [...sessions.toSorted(largestFirst), ...pages.toSorted(largestFirst)].map((shard, number) => {
    const { name, ownFiles, copies } = shard.meta;
    const folder = `search/${name}/`;
    const bundle = number === 0 ? bundleFolder : `${bundleFolder}${name}/`;
    const bundleFiles = shard.files.slice(ownFiles).filter((file) => number === 0 || isIndexData(file));
    const outdated = sessions.includes(shard) ? copies.filter(({ id, digest }) => digests.get(id) !== digest) : [];

    return {
      entry: { folder, bundle, superseded: outdated.map(({ id }) => id) },
      runtime: bundleFiles.filter((file) => !isIndexData(file)),
      files: [...below(folder, shard.files.slice(0, ownFiles)), ...below(bundle, bundleFiles)],
    };
  });

  const runtime = placed.flatMap((shard) => shard.runtime.map(({ digest }) => digest)).sort();
  return {
    manifest: { version: 2, runtime: digestOf(runtime.join()).slice(0, 12), shards: placed.map(({ entry }) => entry) },
    files: placed.flatMap(({ files }) => files),
  };
}

function below(folder: string, files: CachedFile[]): CachedFile[] {
  return files.map((file) => ({ ...file, path: folder + file.path }));
}
