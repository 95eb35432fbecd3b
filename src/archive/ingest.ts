import type { Session } from '../model/session.ts';
import type { Options } from '../options/schema.ts';
import type { Redactor } from '../redact/index.ts';
import { archiveFolder, type Group, type GroupDetail } from './catalogue.ts';
import { chooseCopies, type Copy } from './merge/copies.ts';
import { isExcluded } from './exclusions.ts';
import { safeId } from './ids.ts';
import { type Marks, marksDigest } from './records/marks.ts';
import { slashed } from '../cache/paths.ts';
import { projectOf } from './sources/projects.ts';
import { readByFormat } from './sources/read-files.ts';
import { applyRules } from './rules.ts';
import type { FoundFile } from './sources/scan.ts';
import { cacheFile } from '../cache/store.ts';
import { summarise } from './summarise.ts';
import { titleOf } from './titles.ts';

export interface IngestContext extends Pick<Options, 'root' | 'cache' | 'redact' | 'exclude' | 'publish'> {
  marks: Marks;
}

export interface GroupFile extends FoundFile {
  format: string | null;
  committer: string | null;
}

export interface Ingested extends Omit<Group, 'key' | 'files'> {
  /** The JSON of a `GroupDetail`. */
  detail: string;
}

/** Reads files that belong together, and stores their sessions redacted. No unredacted text leaves this function. */
export function ingestGroup(files: GroupFile[], context: IngestContext, redactor: Redactor): Ingested {
  const positions = new Map(files.map((file, index) => [slashed(file.path), index]));
  const position = (path: string) => positions.get(path) ?? 0;
  const readings = readByFormat(files);

  const read = readings.flatMap(({ sessions }) => sessions);
  const { removals } = context.marks;

  const copies = read.map((given): Copy => {
    const { paths, parentId } = given;
    const id = safeId(given.session.id);
    const session = withOrigin(given.session, files[position(paths[0] ?? '')], redactor);
    const isRetracted = parentId !== undefined && removals.has(safeId(parentId));
    return { id, session, paths, isExcluded: isRetracted || isExcluded({ ...given, session }, context) };
  });

  const detail: GroupDetail = { summaries: [], sources: [], unknownRecords: {}, findings: [] };
  const excludedIds: string[] = [];
  const excludedSources: number[][] = [];
  const pack: Buffer[] = [];

  for (const copy of chooseCopies(copies)) {
    if (copy.isExcluded || removals.has(copy.id) || context.exclude.ids.includes(copy.id)) {
      excludedIds.push(copy.id);
      excludedSources.push(copy.paths.map(position));
      continue;
    }

    const { session, findings } = applyRules(withMarks(copy, context.marks), { redactor, publish: context.publish });
    session.title = titleOf(session);
    const json = Buffer.from(JSON.stringify(session));

    pack.push(json);
    detail.summaries.push(summarise(session, json));
    detail.sources.push(copy.paths.map(position));
    for (const finding of findings) detail.findings.push({ id: copy.id, ...finding });
  }

  for (const { unknownRecords = {} } of readings) {
    for (const [type, count] of Object.entries(unknownRecords)) detail.unknownRecords[redactor.text(type)] = count;
  }

  const problems = readings
    .flatMap((reading) => reading.problems)
    .map(({ path, line, message }) => ({ file: position(path), line, message: redactor.text(message) }));

  const ids = detail.summaries.map(({ id }) => id);
  const parentIds = read.flatMap(({ parentId }) => (parentId === undefined ? [] : safeId(parentId)));
  return {
    pack: ids.length > 0 ? cacheFile(archiveFolder(context.cache), '', Buffer.concat(pack)) : null,
    ids,
    excludedIds,
    excludedSources,
    parentIds,
    problems,
    marks: marksDigest(context.marks, [...ids, ...excludedIds, ...parentIds]),
    detail: JSON.stringify(detail),
  };
}

function withOrigin(session: Session, file: GroupFile | undefined, redactor: Redactor): Session {
  return {
    ...session,
    project: file?.source.project ?? session.project ?? projectOf(session, file?.path ?? '', redactor.text),
    author: file?.source.author ?? session.author ?? file?.committer ?? null,
  };
}

function withMarks({ id, session }: Copy, marks: Marks): Session {
  const agentId = session.agentId ?? (id === session.id ? undefined : session.id);
  return { ...session, id, ...(agentId && { agentId }), tags: { ...session.tags, ...marks.tags.get(id) } };
}
