import type { Site } from '../archive/archive.ts';
import { readTags, writeTag } from '../archive/records/tags.ts';
import { UserError } from '../model/errors.ts';
import { emptySession } from '../model/session.ts';
import { createRedactor } from '../redact/index.ts';

/** A tag goes into git, so it is redacted first. Gives a line that says what was done. */
export function setTag({ options }: Site, id: string, key: string, value: string): string {
  const redactor = createRedactor(options.redact);
  const { tags } = redactor.session({ ...emptySession(id, ''), tags: { [key]: value } }).session;
  const [safeKey = '', safeValue = ''] = Object.entries(tags).flat();

  if (readTags(options.root).get(id)?.[safeKey] !== safeValue) {
    writeTag(options.root, { id, key: safeKey, value: safeValue });
  }
  return `Tagged ${id} with ${safeKey}${safeValue && `:${safeValue}`}`;
}

export function deleteTag({ options, archive }: Site, id: string, key: string): string {
  if (!Object.hasOwn(readTags(options.root).get(id) ?? {}, key)) {
    const isRecorded = Object.hasOwn(archive.summary(id).tags, key);
    throw new UserError(isRecorded ? `${key} is part of the transcript; change it there.` : `${id} has no tag ${key}.`);
  }

  writeTag(options.root, { id, key, value: null });
  return `Took ${key} off ${id}`;
}
