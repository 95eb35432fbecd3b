import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { withCache } from '../cache/folder.ts';
import { realPath } from '../cache/paths.ts';
import type { Progress } from '../cache/pool.ts';
import { cachedPath, isIntact } from '../cache/store.ts';
import type { Problem } from '../formats/format.ts';
import { UserError } from '../model/errors.ts';
import { newestFirst, type Summary } from '../model/summary.ts';
import { linkSessions } from '../model/work/links.ts';
import type { Options } from '../options/schema.ts';
import type { Archive, ArchiveReport } from './archive.ts';
import type { BodyLocation } from './bodies.ts';
import { archiveFolder, type Catalogue, type Group, type GroupDetail, readCatalogue } from './catalogue.ts';
import { completeId } from './prefixes.ts';
import { retractedIds } from './records/retractions.ts';
import { findInputs, type Inputs } from './sources/inputs.ts';

/** Brings the cache up to date with the sources. Where nothing changed, no transcript is read and no reader loaded. */
export async function openArchive(
  options: Options,
  onProgress?: Progress,
  inputs = findInputs(options),
): Promise<Archive> {
  const { cache } = options;
  const cached = readCatalogue(cache);
  if (
    cached?.state === inputs.state &&
    cached.groups.every(({ pack }) => !pack || isIntact(archiveFolder(cache), pack))
  ) {
    return viewOf(cached, inputs, cache);
  }

  const { refreshCatalogue } = await import('./refresh.ts');
  const catalogue = await withCache(cache, () => refreshCatalogue(options, inputs, readCatalogue(cache), onProgress));
  return viewOf(catalogue, inputs, cache);
}

/** A group whose detail is parsed when it is first needed. */
interface OpenGroup extends Group {
  paths: string[];
  detail(): GroupDetail;
  location(position: number): BodyLocation;
}

/** Answers queries from a catalogue. */
function viewOf(catalogue: Catalogue, inputs: Inputs, cache: string): Archive {
  const all = catalogue.groups.map((group, index) => openGroup(group, () => catalogue.detail(index), inputs, cache));
  const own = all.filter((group) => !group.paths.every(inputs.isSample));
  const hasOwnSessions = own.some((group) => group.ids.length + group.excludedIds.length > 0);
  const groups = hasOwnSessions ? own : all;

  const places = new Map<string, { group: OpenGroup; position: number }>();
  for (const group of groups) group.ids.forEach((id, position) => places.set(id, { group, position }));

  function placeOf(id: string) {
    const place = places.get(id);
    if (!place) throw new UserError(`No session has the id ${id}. \`threadpress list\` shows the ids.`);
    return place;
  }

  function summary(id: string): Summary {
    const { group, position } = placeOf(id);
    return group.detail().summaries[position] as Summary;
  }

  function location(id: string): BodyLocation {
    const { group, position } = placeOf(id);
    return group.location(position);
  }

  // Sessions that are asked for in turn usually share a pack.
  let lastPack = { path: '', bytes: Buffer.alloc(0) };
  function bytes(id: string): Buffer {
    const { path, offset, length } = location(id);
    if (lastPack.path !== path) lastPack = { path, bytes: readFileSync(path) };
    return lastPack.bytes.subarray(offset, offset + length);
  }

  let summaries: Summary[] | undefined;
  let subfolders: Map<string, string | undefined> | undefined;
  const linked = () => (summaries ??= linkSessions([...places.keys()].map(summary)).sort(newestFirst));

  return {
    showsSamples: !hasOwnSessions && places.size > 0,
    summaries: linked,
    subfolderOf: (id) => (subfolders ??= new Map(linked().map((other) => [other.id, other.subfolder]))).get(id),
    resolve: (prefix) => (places.has(prefix) ? prefix : completeId(prefix, places.keys())),
    summary,
    location,
    bytes,
    load: (id) => JSON.parse(bytes(id).toString()),
    pathsOf(id) {
      const { group, position } = placeOf(id);
      return group.detail().sources[position]?.flatMap((file) => group.paths[file] ?? []) ?? [];
    },
    idsIn(path) {
      const real = realPath(path);
      return groups
        .filter(({ paths }) => paths.includes(real))
        .flatMap(({ ids, paths, detail }) =>
          ids.filter((_, position) => detail().sources[position]?.some((file) => paths[file] === real)),
        );
    },
    leftOut: () => leftOutOf(groups),
    problems: () => problemsOf(groups, catalogue, inputs),
    report: () => reportOf(groups, catalogue, inputs),
  };
}

function openGroup(group: Group, json: () => Buffer, inputs: Inputs, cache: string): OpenGroup {
  let parsed: GroupDetail | undefined;
  let locations: BodyLocation[] | undefined;
  const detail = (): GroupDetail => (parsed ??= JSON.parse(json().toString()));

  function locate(): BodyLocation[] {
    const path = group.pack ? cachedPath(archiveFolder(cache), group.pack) : '';
    let end = 0;
    return detail().summaries.map(({ bytes }) => ({ path, offset: (end += bytes) - bytes, length: bytes }));
  }

  return {
    ...group,
    paths: group.files.map((position) => inputs.files[position]?.path ?? ''),
    detail,
    location: (position) => (locations ??= locate())[position] as BodyLocation,
  };
}

function problemsOf(groups: OpenGroup[], catalogue: Catalogue, inputs: Inputs): Problem[] {
  return [
    ...inputs.problems,
    ...unreadFiles(catalogue, inputs, true),
    ...groups.flatMap(({ problems, paths }) =>
      problems.map(({ file, ...rest }) => ({ path: paths[file] ?? '', ...rest })),
    ),
  ];
}

function reportOf(groups: OpenGroup[], catalogue: Catalogue, inputs: Inputs): ArchiveReport {
  const unknownRecords = new Map<string, number>();
  for (const [type, count] of groups.flatMap((group) => Object.entries(group.detail().unknownRecords))) {
    unknownRecords.set(type, (unknownRecords.get(type) ?? 0) + count);
  }

  return {
    problems: problemsOf(groups, catalogue, inputs),
    skipped: [...leftovers(groups, inputs), ...unreadFiles(catalogue, inputs, false), ...inputs.skipped],
    unknownRecords: Object.fromEntries(unknownRecords),
    excluded: groups.reduce((sum, group) => sum + group.excludedIds.length, 0),
    findings: groups.flatMap((group) => group.detail().findings),
  };
}

/** A colleague may have stored a session while it was being retracted. */
function leftovers(groups: OpenGroup[], inputs: Inputs): Problem[] {
  const retracted = retractedIds(inputs.retractions);
  const message = (id: string) => `holds a retracted session. Delete it with: threadpress remove ${id}`;

  return [...leftOutOf(groups)].flatMap(([id, paths]) =>
    paths
      .filter((path) => retracted.has(id) && basename(path).replace(/(@.*)?\.json$/, '') === id)
      .map((path) => ({ path, message: message(id) })),
  );
}

function leftOutOf(groups: OpenGroup[]): Map<string, string[]> {
  return new Map(
    groups.flatMap(({ excludedIds, excludedSources, paths }) =>
      excludedIds.map((id, index) => [id, excludedSources[index]?.flatMap((file) => paths[file] ?? []) ?? []]),
    ),
  );
}

function unreadFiles({ unread }: Catalogue, inputs: Inputs, problems: boolean): Problem[] {
  return unread
    .filter(([, { isProblem, message }]) => isProblem === problems && message)
    .map(([position, { message }]) => ({ path: inputs.files[position]?.path ?? '', message }))
    .filter(({ path }) => problems || !inputs.isSample(path));
}
