import { slashed } from '../cache/paths.ts';
import { cacheFile } from '../cache/store.ts';
import type { Session } from '../model/session.ts';
import type { Options } from '../options/schema.ts';
import { archiveFolder, type Group, type GroupDetail } from './catalogue.ts';
import { safeId } from './ids.ts';
import { chooseCopies, type Copy } from './merge/copies.ts';
import { omit } from './omit.ts';
import { type Annotations, annotationsDigest } from './records/annotations.ts';
import type { Retraction } from './records/retractions.ts';
import { projectOf } from './sources/projects.ts';
import { readByFormat } from './sources/read.ts';
import type { FoundFile } from './sources/scan.ts';
import { summarise } from './summarise.ts';
import { titleOf } from './titles.ts';
import { applyRules, isLeftOut, onlyRepeatedWithheld, type SiteRules } from './withhold/rules.ts';

export interface IngestContext extends Pick<Options, 'root' | 'cache' | 'redact' | 'exclude' | 'publish'> {
  annotations: Map<string, Annotations>;
  retractions: Retraction[];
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
export function ingestGroup(files: GroupFile[], context: IngestContext, rules: SiteRules): Ingested {
  const { redactor } = rules;
  const positions = new Map(files.map((file, index) => [slashed(file.path), index]));
  const position = (path: string) => positions.get(path) ?? 0;
  const readings = readByFormat(files);

  const copies = readings
    .flatMap(({ sessions }) => sessions)
    .map((given): Copy => {
      const { paths } = given;
      const session = withOrigin(given.session, files[position(paths[0] ?? '')], rules);
      return { id: safeId(session.id), session, paths, isExcluded: isLeftOut({ ...given, session }, rules) };
    });

  const detail: GroupDetail = { summaries: [], sources: [], unknownRecords: {}, findings: [] };
  const excludedIds: string[] = [];
  const excludedSources: number[][] = [];
  const pack: Buffer[] = [];
  // A subagent is withheld with its parent, which the stored session does not name.
  let followsRetractions = readings.some(({ sessions }) => sessions.some(({ parentId, rootId }) => parentId ?? rootId));

  for (const copy of chooseCopies(copies)) {
    const isExcluded = copy.isExcluded || rules.withheldIds.has(copy.id);
    const result = isExcluded ? undefined : applyRules(annotated(copy, context.annotations.get(copy.id)), rules);

    if (!result || onlyRepeatedWithheld(result.session, copy.session, rules)) {
      excludedIds.push(copy.id);
      excludedSources.push(copy.paths.map(position));
      continue;
    }

    followsRetractions ||= result.isRetractedInPart;
    const { editedTitle, ...session } = result.session;
    session.title = editedTitle ?? titleOf(session);
    const json = Buffer.from(JSON.stringify(session));

    pack.push(json);
    detail.summaries.push(summarise(session, json));
    detail.sources.push(copy.paths.map(position));
    for (const finding of result.findings) detail.findings.push({ id: copy.id, ...finding });
  }

  for (const { unknownRecords = {} } of readings) {
    for (const [type, count] of Object.entries(unknownRecords)) detail.unknownRecords[redactor.text(type)] = count;
  }

  const problems = readings
    .flatMap((reading) => reading.problems)
    .map(({ path, line, message }) => ({ file: position(path), line, message: redactor.text(message) }));

  const ids = detail.summaries.map(({ id }) => id);
  return {
    pack: ids.length > 0 ? cacheFile(archiveFolder(context.cache), '', Buffer.concat(pack)) : null,
    ids,
    excludedIds,
    excludedSources,
    followsRetractions: followsRetractions || excludedIds.length > 0,
    problems,
    annotations: annotationsDigest(context.annotations, ids),
    detail: JSON.stringify(detail),
  };
}

function withOrigin(session: Session, file: GroupFile | undefined, { redactor, publish }: SiteRules): Session {
  // A folder that only tool output shows must not name the project of a site that leaves that out.
  const shown = session.cwdInferred && !publish.toolOutput ? omit(session, publish) : session;

  return {
    ...session,
    project: file?.source.project ?? session.project ?? projectOf(shown, file?.path ?? '', redactor.text),
    author: file?.source.author ?? session.author ?? file?.committer ?? null,
  };
}

/** The team's title goes through redaction beside the session's own, which a hide may replace. */
function annotated({ id, session }: Copy, annotations: Annotations | undefined): Session & { editedTitle?: string } {
  const agentId = session.agentId ?? (id === session.id ? undefined : session.id);
  const named = { ...session, id, ...(agentId && { agentId }) };
  if (!annotations) return named;

  const { note: ownNote, pinned: isPinned, ...rest } = named;
  const { title, note = ownNote, pinned = isPinned } = annotations.edits;
  const tags = Object.entries(annotations.tags).filter((tag): tag is [string, string] => tag[1] !== null);

  return {
    ...rest,
    ...(title && { editedTitle: title }),
    ...(note && { note }),
    ...(pinned && { pinned: true }),
    tags: { ...session.tags, ...Object.fromEntries(tags) },
  };
}

/** The result for files that could not be read at all. It names the largest. */
export function unreadGroup(files: GroupFile[], message: string): Ingested {
  const file = files.reduce((largest, { size }, index) => (size > (files[largest]?.size ?? 0) ? index : largest), 0);
  const detail: GroupDetail = { summaries: [], sources: [], unknownRecords: {}, findings: [] };
  const problems = [{ file, message }];
  return {
    pack: null,
    ids: [],
    excludedIds: [],
    excludedSources: [],
    followsRetractions: false,
    problems,
    annotations: '',
    detail: JSON.stringify(detail),
  };
}
