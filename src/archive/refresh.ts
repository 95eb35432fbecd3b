import { readFileSync } from 'node:fs';
import type { Options } from '../options/schema.ts';
import { createRedactor } from '../redact/index.ts';
import { gitAuthors } from './sources/authors.ts';
import { clearCache } from '../cache/folder.ts';
import {
  archiveFolder,
  type Catalogue,
  type Detection,
  type Group,
  type GroupDetail,
  writeCatalogue,
} from './catalogue.ts';
import { type GroupFile, type IngestContext, unreadGroup } from './ingest.ts';
import { unreadFile } from './sources/detect.ts';
import type { Inputs } from './sources/inputs.ts';
import { annotationsDigest } from './records/annotations.ts';
import { portablePath, realPath } from '../cache/paths.ts';
import { createPool, type Pool, type Progress } from '../cache/pool.ts';
import type { FoundFile } from './sources/scan.ts';
import { cachedPath, digestOf, isIntact, keepOnlyFiles } from '../cache/store.ts';
import { retractionFilter } from './withhold/rules.ts';
import { detect, ingest } from './worker.ts';

interface Refresh {
  inputs: Inputs;
  previous: Catalogue | undefined;
  hasSameRetractions: boolean;
  context: IngestContext;
  pool: Pool;
  onProgress: Progress | undefined;
}

interface DetectedFile {
  found: FoundFile;
  pathDigest: string;
  detection: Detection;
}

// What a file costs beyond its bytes.
const fileWeight = 5000;

const weightOf = ({ path, size }: FoundFile) => size * (/\.zst$/i.test(path) ? 10 : 1) + fileWeight;

const outOfMemory =
  'needs more memory than Node has, so it was not read; split it, or raise --max-old-space-size in NODE_OPTIONS';

/** Reads what changed since `previous`, saves the new catalogue and deletes all that it no longer lists. */
export async function refreshCatalogue(
  options: Options,
  inputs: Inputs,
  previous: Catalogue | undefined,
  onProgress?: Progress,
): Promise<Catalogue> {
  const { root, cache, redact, exclude, publish } = options;
  const retractions = digestOf(JSON.stringify(inputs.retractions));
  const refresh: Refresh = {
    inputs,
    previous: previous?.settings === inputs.settings ? previous : undefined,
    hasSameRetractions: previous?.retractions === retractions,
    context: {
      root: realPath(root),
      cache,
      redact,
      exclude,
      publish,
      annotations: inputs.annotations,
      retractions: inputs.retractions,
    },
    pool: createPool('archive/worker'),
    onProgress,
  };

  try {
    // The hook and ended previews would otherwise keep what is now left out, as no build brings them up to date.
    if (!refresh.previous || !refresh.hasSameRetractions)
      clearCache(cache, (part) => part === 'dev' || part === 'hook');

    const files = await detectFiles(refresh);
    await addCommitters(refresh, files);
    const groups = await ingestGroups(refresh, files);

    const catalogue: Catalogue = {
      settings: inputs.settings,
      retractions,
      state: inputs.state,
      groups: groups.map(({ group }) => group),
      unread: files.flatMap(({ detection }, position) => (detection.unread ? [[position, detection.unread]] : [])),
      detections: () => files.map(({ pathDigest, detection }) => [pathDigest, detection]),
      detail: (index) => groups[index]?.detail ?? Buffer.alloc(0),
    };

    writeCatalogue(cache, catalogue);
    keepOnlyFiles(
      archiveFolder(cache),
      catalogue.groups.flatMap(({ pack }) => pack ?? []),
    );
    return catalogue;
  } finally {
    await refresh.pool.close();
  }
}

async function detectFiles({ inputs, previous, context, pool }: Refresh): Promise<DetectedFile[]> {
  const known = new Map(previous?.detections());
  const nameOf = ({ path, sessionIds }: FoundFile) => portablePath(context.root, path) + (sessionIds?.[0] ?? '');
  const files = inputs.files.map((found) => ({ found, pathDigest: digestOf(nameOf(found)) }));
  const changed = files.filter(({ found, pathDigest }) => known.get(pathDigest)?.stamp !== found.stamp);

  const items = changed.map(({ found }) => found);
  const whenOutOfMemory = ({ stamp }: FoundFile) => unreadFile(stamp, outOfMemory, true);
  const detections = await pool.run({ task: detect, name: 'detect', items, context, weigh: weightOf, whenOutOfMemory });

  for (const [index, { pathDigest }] of changed.entries()) {
    const detection = detections[index];
    if (detection) known.set(pathDigest, { ...detection, committer: known.get(pathDigest)?.committer });
  }

  return files.flatMap((file) => {
    const detection = known.get(file.pathDigest);
    return detection ? [{ ...file, detection }] : [];
  });
}

async function addCommitters({ inputs, context }: Refresh, files: DetectedFile[]): Promise<void> {
  const historyOf = (file: FoundFile) => inputs.histories.get(file.repository) ?? '';
  const unasked = files.filter(
    ({ found, detection }) =>
      detection.format &&
      !found.source.author &&
      !inputs.isSample(found.path) &&
      detection.committer?.history !== historyOf(found),
  );

  const authors = await gitAuthors(unasked.map(({ found }) => found));
  const redactor = createRedactor(context.redact);

  for (const { found, detection } of unasked) {
    const name = authors.get(found.path);
    detection.committer = { name: name ? redactor.text(name) : null, history: historyOf(found) };
  }
}

async function ingestGroups(refresh: Refresh, files: DetectedFile[]): Promise<{ group: Group; detail: Buffer }[]> {
  const { context, pool, onProgress } = refresh;
  const done = reusableGroups(refresh);

  const indexes = files.flatMap(({ detection }, position) =>
    detection.index ? [{ rows: detection.index, position }] : [],
  );
  const groups = groupByKeys(
    files.map(({ detection }) => (detection.format && !detection.index ? detection.keys : undefined)),
  );

  const wanted = groups.map((own) => {
    // An index changes with every session, so a group depends only on what the index says of that group.
    const keys = own.flatMap((position) => files[position]?.detection.keys ?? []);
    const naming = indexes.filter(({ rows }) => keys.some((key) => rows[key]));
    const positions = [...own, ...naming.map(({ position }) => position)];

    const members = positions.flatMap((position) => files[position] ?? []);
    const made = members.map(({ found, pathDigest, detection }) => [
      pathDigest,
      detection.index ? keys.map((key) => detection.index?.[key]) : detection.digest,
      detection.committer?.name,
      found.source.author,
      found.source.project,
    ]);
    return { key: digestOf(JSON.stringify(made)), positions, members };
  });

  const stale = wanted.filter(({ key }) => !done.has(key));
  const items = stale.map(({ members }) => members.map(groupFile));
  const weigh = (members: GroupFile[]) => members.reduce((sum, file) => sum + weightOf(file), 0);
  const whenOutOfMemory = (members: GroupFile[]) => unreadGroup(members, outOfMemory);
  const results = await pool.run({ task: ingest, name: 'ingest', items, context, weigh, onProgress, whenOutOfMemory });

  for (const [index, { detail, ...group }] of results.entries()) {
    done.set(stale[index]?.key ?? '', { group, detail: Buffer.from(detail) });
  }

  return wanted.flatMap(({ key, positions }) => {
    const result = done.get(key);
    return result ? [{ group: { ...result.group, key, files: positions }, detail: result.detail }] : [];
  });
}

function groupFile({ found, detection }: DetectedFile): GroupFile {
  return { ...found, format: detection.format, committer: detection.committer?.name ?? null };
}

function reusableGroups({
  previous,
  hasSameRetractions,
  context,
}: Refresh): Map<string, { group: Omit<Group, 'key' | 'files'>; detail: Buffer }> {
  const isCurrent = ({ pack, annotations, ids }: Group) =>
    annotations === annotationsDigest(context.annotations, ids) &&
    (!pack || isIntact(archiveFolder(context.cache), pack));

  const mayBeRetracted = retractionFilter(context.retractions);

  function isUnaffected({ pack, followsRetractions }: Group, detail: Buffer): boolean {
    if (followsRetractions || !pack) return !followsRetractions;

    const json = readFileSync(cachedPath(archiveFolder(context.cache), pack));
    const { summaries }: GroupDetail = JSON.parse(detail.toString());
    let end = 0;
    return !summaries.some(({ bytes }) => mayBeRetracted(JSON.parse(json.toString('utf8', end, (end += bytes)))));
  }

  return new Map(
    previous?.groups.flatMap((group, index) => {
      const detail = previous.detail(index);
      const isReusable = isCurrent(group) && (hasSameRetractions || isUnaffected(group, detail));
      return isReusable ? [[group.key, { group, detail }]] : [];
    }),
  );
}

/** Positions grouped so that any two that share a key, directly or through others, are together. Order is kept. */
function groupByKeys(keysByPosition: (string[] | undefined)[]): number[][] {
  const parents = keysByPosition.map((_, position) => position);
  const owners = new Map<string, number>();

  function rootOf(position: number): number {
    for (let parent = parents[position] ?? position; parent !== position; parent = parents[position] ?? position) {
      position = parents[position] = parents[parent] ?? parent;
    }
    return position;
  }

  for (const [position, keys = []] of keysByPosition.entries()) {
    for (const key of keys) {
      const owner = owners.get(key);
      if (owner === undefined) owners.set(key, position);
      else parents[rootOf(position)] = rootOf(owner);
    }
  }

  const grouped = [...keysByPosition.keys()].filter((position) => keysByPosition[position]);
  return [...Map.groupBy(grouped, rootOf).values()];
}
