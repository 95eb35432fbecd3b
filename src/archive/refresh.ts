import type { Options } from '../options/schema.ts';
import { createRedactor } from '../redact/index.ts';
import { gitAuthors } from './sources/authors.ts';
import { clearCache } from '../cache/folder.ts';
import { archiveFolder, type Catalogue, type Claim, type Group, writeCatalogue } from './catalogue.ts';
import { groupByKeys } from './sources/grouping.ts';
import type { GroupFile, IngestContext } from './ingest.ts';
import type { Inputs } from './sources/inputs.ts';
import { marksDigest } from './records/marks.ts';
import { portablePath, realPath } from '../cache/paths.ts';
import { createPool, type Pool, type Progress } from '../cache/pool.ts';
import type { FoundFile } from './sources/scan.ts';
import { digestOf, isIntact, keepOnlyFiles } from '../cache/store.ts';
import { claim, ingest } from './worker.ts';

interface Refresh {
  inputs: Inputs;
  previous: Catalogue | undefined;
  context: IngestContext;
  pool: Pool;
  onProgress: Progress | undefined;
}

interface ClaimedFile {
  found: FoundFile;
  pathDigest: string;
  claim: Claim;
}

// What a file costs beyond its bytes.
const fileWeight = 5000;

/** Reads what changed since `previous`, saves the new catalogue and deletes all that it no longer lists. */
export async function refreshCatalogue(
  options: Options,
  inputs: Inputs,
  previous: Catalogue | undefined,
  onProgress?: Progress,
): Promise<Catalogue> {
  const { root, cache, redact, exclude, publish } = options;
  const refresh: Refresh = {
    inputs,
    previous: previous?.settings === inputs.settings ? previous : undefined,
    context: { root: realPath(root), cache, redact, exclude, publish, marks: inputs.marks },
    pool: createPool('archive/worker'),
    onProgress,
  };

  try {
    // The hook and ended previews would otherwise keep what is now left out, as no build brings them up to date.
    const removals = digestOf(JSON.stringify([...inputs.marks.removals]));
    if (refresh.previous?.removals !== removals) clearCache(cache, (part) => part === 'dev' || part === 'hook');

    const files = await claimFiles(refresh);
    await addCommitters(refresh, files);
    const groups = await ingestGroups(refresh, files);

    const catalogue: Catalogue = {
      settings: inputs.settings,
      removals,
      state: inputs.state,
      groups: groups.map(({ group }) => group),
      unread: files.flatMap(({ claim }, position) => (claim.unread ? [[position, claim.unread]] : [])),
      claims: () => files.map(({ pathDigest, claim }) => [pathDigest, claim]),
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

async function claimFiles({ inputs, previous, context, pool }: Refresh): Promise<ClaimedFile[]> {
  const known = new Map(previous?.claims());
  const files = inputs.files.map((found) => ({ found, pathDigest: digestOf(portablePath(context.root, found.path)) }));
  const changed = files.filter(({ found, pathDigest }) => known.get(pathDigest)?.stamp !== found.stamp);

  const items = changed.map(({ found }) => found);
  const claims = await pool.run({ task: claim, name: 'claim', items, context, weigh: ({ size }) => size + fileWeight });

  for (const [index, { pathDigest }] of changed.entries()) {
    const claim = claims[index];
    if (claim) known.set(pathDigest, { ...claim, committer: known.get(pathDigest)?.committer });
  }

  return files.flatMap((file) => {
    const claim = known.get(file.pathDigest);
    return claim ? [{ ...file, claim }] : [];
  });
}

async function addCommitters({ inputs, context }: Refresh, files: ClaimedFile[]): Promise<void> {
  const historyOf = (file: FoundFile) => inputs.histories.get(file.repository) ?? '';
  const unasked = files.filter(
    ({ found, claim }) =>
      claim.format &&
      !found.source.author &&
      !inputs.isSample(found.path) &&
      claim.committer?.history !== historyOf(found),
  );

  const authors = await gitAuthors(unasked.map(({ found }) => found));
  const redactor = createRedactor(context.redact);

  for (const { found, claim } of unasked) {
    const name = authors.get(found.path);
    claim.committer = { name: name ? redactor.text(name) : null, history: historyOf(found) };
  }
}

async function ingestGroups(refresh: Refresh, files: ClaimedFile[]): Promise<{ group: Group; detail: Buffer }[]> {
  const { context, pool, onProgress } = refresh;
  const done = reusableGroups(refresh);

  const indexes = files.flatMap(({ claim }, position) => (claim.index ? [{ rows: claim.index, position }] : []));
  const groups = groupByKeys(files.map(({ claim }) => (claim.format && !claim.index ? claim.keys : undefined)));

  const wanted = groups.map((own) => {
    // An index changes with every session, so a group depends only on what the index says of that group.
    const keys = own.flatMap((position) => files[position]?.claim.keys ?? []);
    const naming = indexes.filter(({ rows }) => keys.some((key) => rows[key]));
    const positions = [...own, ...naming.map(({ position }) => position)];

    const members = positions.flatMap((position) => files[position] ?? []);
    const made = members.map(({ found, pathDigest, claim }) => [
      pathDigest,
      claim.index ? keys.map((key) => claim.index?.[key]) : claim.digest,
      claim.committer?.name,
      found.source.author,
      found.source.project,
    ]);
    return { key: digestOf(JSON.stringify(made)), positions, members };
  });

  const stale = wanted.filter(({ key }) => !done.has(key));
  const items = stale.map(({ members }) => members.map(groupFile));
  const weigh = (members: GroupFile[]) => members.reduce((sum, { size }) => sum + size + fileWeight, 0);
  const results = await pool.run({ task: ingest, name: 'ingest', items, context, weigh, onProgress });

  for (const [index, { detail, ...group }] of results.entries()) {
    done.set(stale[index]?.key ?? '', { group, detail: Buffer.from(detail) });
  }

  return wanted.flatMap(({ key, positions }) => {
    const result = done.get(key);
    return result ? [{ group: { ...result.group, key, files: positions }, detail: result.detail }] : [];
  });
}

function groupFile({ found, claim }: ClaimedFile): GroupFile {
  return { ...found, format: claim.format, committer: claim.committer?.name ?? null };
}

function reusableGroups({
  previous,
  context,
}: Refresh): Map<string, { group: Omit<Group, 'key' | 'files'>; detail: Buffer }> {
  const isCurrent = ({ pack, marks, ids, excludedIds, parentIds }: Group) =>
    marks === marksDigest(context.marks, [...ids, ...excludedIds, ...parentIds]) &&
    (!pack || isIntact(archiveFolder(context.cache), pack));

  return new Map(
    previous?.groups.flatMap((group, index) =>
      isCurrent(group) ? [[group.key, { group, detail: previous.detail(index) }]] : [],
    ),
  );
}
