import type { Reading } from '../formats/format.ts';
import { formats } from '../formats/index.ts';
import { UserError } from '../model/errors.ts';
import type { Session } from '../model/session.ts';
import type { Options } from '../options/schema.ts';
import type { createRedactor } from '../redact/index.ts';
import { archiveFolder, type Group, type GroupDetail } from './catalogue.ts';
import { chooseCopies, type Copy } from './copies.ts';
import { isExcluded } from './exclusions.ts';
import { safeId } from './ids.ts';
import { type Marks, marksDigest } from './marks.ts';
import { omit } from './omit.ts';
import { slashed } from './paths.ts';
import type { FoundFile } from './scan.ts';
import { openSourceFile } from './source-file.ts';
import { storeFile } from './store.ts';
import { summarise } from './summarise.ts';
import { titleOf } from './titles.ts';

type Redactor = ReturnType<typeof createRedactor>;

export interface IngestContext extends Pick<Options, 'cache' | 'redact' | 'exclude' | 'publish'> {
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

  const copies = readings.flatMap(({ sessions }) =>
    sessions.map(({ session, paths }) => ({
      id: safeId(session.id, redactor.text),
      session: withOrigin(session, files[position(paths[0] ?? '')], redactor),
      paths,
    })),
  );

  const detail: GroupDetail = { summaries: [], sources: [], unknownRecords: {}, findings: [] };
  const excludedIds: string[] = [];
  const pack: Buffer[] = [];

  for (const copy of chooseCopies(copies)) {
    const named = withMarks(copy, context.marks);
    if (context.marks.removals.has(copy.id) || isExcluded(named, context.exclude)) {
      excludedIds.push(copy.id);
      continue;
    }

    const redacted = redactor.session(omit(named, context.publish));
    const session = { ...redacted.session, id: copy.id };
    session.title = titleOf(session);
    const json = Buffer.from(JSON.stringify(session));

    pack.push(json);
    detail.summaries.push(summarise(session, json));
    detail.sources.push(copy.paths.map(position));
    for (const finding of redacted.findings) detail.findings.push({ id: copy.id, ...finding });
  }

  for (const { unknownRecords = {} } of readings) {
    for (const [type, count] of Object.entries(unknownRecords)) detail.unknownRecords[redactor.text(type)] = count;
  }

  const problems = readings
    .flatMap((reading) => reading.problems)
    .map(({ path, line, message }) => ({ file: position(path), line, message: redactor.text(message) }));

  const ids = detail.summaries.map(({ id }) => id);
  return {
    pack: ids.length > 0 ? storeFile(archiveFolder(context.cache), '', Buffer.concat(pack)) : null,
    ids,
    excludedIds,
    problems,
    marks: marksDigest(context.marks, [...ids, ...excludedIds]),
    detail: JSON.stringify(detail),
  };
}

function readByFormat(files: GroupFile[]): Reading[] {
  const open = (found: GroupFile) => {
    const opened = openSourceFile(found);
    if ('refusal' in opened) throw new UserError(`${found.path}: changed while it was being read. Try again.`);
    return opened.file;
  };

  return formats.flatMap((format) => {
    const claimed = files.filter((file) => file.format === format.name);
    return claimed.length > 0 ? [format.read(claimed.map(open))] : [];
  });
}

function withOrigin(session: Session, file: GroupFile | undefined, redactor: Redactor): Session {
  const holder = file && /^(.*)\/\.specstory\//.exec(slashed(file.path))?.[1];
  // Redacted first, because the last part of a home folder is a person's account name.
  const folder = redactor.text(holder ?? session.cwd ?? '');
  const folderName = folder.split(/[\\/]/).findLast(Boolean)?.replace(/^~$/, '');

  return {
    ...session,
    project: file?.source.project ?? session.project ?? (folderName || null),
    author: file?.source.author ?? session.author ?? file?.committer ?? null,
  };
}

function withMarks({ id, session }: Copy, marks: Marks): Session {
  const agentId = session.agentId ?? (id === session.id ? undefined : session.id);
  return { ...session, id, ...(agentId && { agentId }), tags: { ...session.tags, ...marks.tags.get(id) } };
}
