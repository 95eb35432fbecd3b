import type { Session } from '../../model/session.ts';
import type { Archive } from '../archive.ts';

/** A copy of a turn has its prompt and first reply, and keeps its time or its number. */
function keysOf({ turns }: Session): string[] {
  return turns.flatMap(({ number, at, prompt, blocks }) => {
    if (prompt?.kind !== 'text') return [];

    const words = `${prompt.text}\0${blocks.find((block) => block.type === 'text')?.text ?? ''}`;
    return [`${number} ${words}`, ...(at ? [`${at} ${prompt.text}`] : [])];
  });
}

/** The other sessions that hold a turn of one of these, as a resumed session or a fork does. */
export function sessionsRepeating(archive: Archive, ids: string[]): string[] {
  const keys = new Set(ids.flatMap((id) => keysOf(archive.load(id))));
  const others = archive.summaries().flatMap(({ id }) => (ids.includes(id) ? [] : id));
  return others.filter((id) => keysOf(archive.load(id)).some((key) => keys.has(key)));
}
