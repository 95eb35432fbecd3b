import { readFileSync } from 'node:fs';
import { UserError } from '../model/errors.ts';
import { newestFirst, type Summary } from '../model/summary.ts';
import { linkSessions } from '../model/work/links.ts';
import type { Archive } from './archive.ts';
import type { BodyLocation } from './bodies.ts';
import { archiveFolder, type Catalogue, type Group, type GroupDetail } from './catalogue.ts';
import type { Inputs } from './sources/inputs.ts';
import { realPath } from '../cache/paths.ts';
import { completeId } from './prefixes.ts';
import { problemsOf, reportOf } from './report.ts';
import { cachedPath } from '../cache/store.ts';

/** A group whose detail is parsed when it is first needed. */
export interface OpenGroup extends Group {
  paths: string[];
  detail(): GroupDetail;
  location(position: number): BodyLocation;
}

/** Answers queries from a catalogue. */
export function viewOf(catalogue: Catalogue, inputs: Inputs, cache: string): Archive {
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

  return {
    showsSamples: !hasOwnSessions && places.size > 0,
    summaries: () => (summaries ??= linkSessions([...places.keys()].map(summary)).sort(newestFirst)),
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
      const group = groups.find(({ paths }) => paths.includes(real));
      return (
        group?.ids.filter((_, position) => group.detail().sources[position]?.includes(group.paths.indexOf(real))) ?? []
      );
    },
    leftOut: () =>
      new Map(
        groups.flatMap(({ excludedIds, excludedSources, paths }) =>
          excludedIds.map((id, index) => [id, excludedSources[index]?.flatMap((file) => paths[file] ?? []) ?? []]),
        ),
      ),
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
