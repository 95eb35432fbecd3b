import type { Site } from '../archive/archive.ts';
import { logChanges, readAnnotations } from '../archive/records/annotations.ts';
import { UserError } from '../model/errors.ts';
import { emptySession } from '../model/session.ts';
import { createRedactor } from '../redact/index.ts';

// The team's own words on a session. They go into git, so they are redacted first.

/** Null clears a field, and one that is left out stays as it is. */
export interface Edit {
  title?: string | null | undefined;
  note?: string | null | undefined;
  pinned?: boolean | undefined;
}

export function editSession({ options }: Site, id: string, { title, note, pinned }: Edit): void {
  const { text: redact } = createRedactor(options.redact);
  const current = readAnnotations(options.root).get(id)?.edits ?? {};

  const values = {
    title: title && redact(title).replace(/\s+/g, ' ').trim(),
    note: note && redact(note).trim(),
    pinned: pinned === undefined ? undefined : pinned ? 'true' : null,
  };
  const changes = Object.entries(values)
    .flatMap(([key, value]) => (value === undefined ? [] : { id, key, value: value || null }))
    .filter(({ key, value }) => current[key] !== value);

  if (changes.length > 0) logChanges(options.root, 'edits', changes);
}

function tagOf({ options }: Site, id: string, key: string): string | undefined {
  const tags = readAnnotations(options.root).get(id)?.tags ?? {};
  return (Object.hasOwn(tags, key) ? tags[key] : null) ?? undefined;
}

/** Gives a line that says what was done. */
export function setTag(site: Site, id: string, key: string, value: string): string {
  const redactor = createRedactor(site.options.redact);
  const { tags } = redactor.session({ ...emptySession(id, ''), tags: { [key]: value } }).session;
  const [safeKey = '', safeValue = ''] = Object.entries(tags).flat();

  if (tagOf(site, id, safeKey) !== safeValue)
    logChanges(site.options.root, 'tags', [{ id, key: safeKey, value: safeValue }]);
  return `Tagged ${id} with ${safeKey}${safeValue && `:${safeValue}`}`;
}

export function deleteTag(site: Site, id: string, key: string): string {
  if (tagOf(site, id, key) === undefined) {
    const isRecorded = Object.hasOwn(site.archive.summary(id).tags, key);
    throw new UserError(isRecorded ? `${key} is part of the transcript; change it there.` : `${id} has no tag ${key}.`);
  }

  logChanges(site.options.root, 'tags', [{ id, key, value: null }]);
  return `Took ${key} off ${id}`;
}
