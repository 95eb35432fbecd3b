import type { Format, Problem, ReadSession, SourceFile } from '../format.ts';
import { jsonLines, openingRecords, type JsonObject } from '../json-lines.ts';
import { readingsOfTime, type Time } from '../times.ts';
import { idOf, sessionOf, timeOf } from './record.ts';

function isExchange(record: JsonObject): boolean {
  return 'input' in record || 'output' in record;
}

/** Data sets have `id`, `input` and `output` too, so an id of another form needs more of CSM's fields beside it. */
function isCsmRecord(record: JsonObject): boolean {
  const hasFields = 'timestamp' in record && ('command' in record || 'model' in record || 'meta' in record);
  return isExchange(record) && (hasFields || (idOf(record)?.startsWith('csm_') ?? false));
}

/** A file holds one UTC day and is named for it, which settles a date like `4/5/2026`. */
function timeOnDayOf({ path }: SourceFile, { timestamp }: JsonObject): Time | undefined {
  const day = /(\d{4}-\d\d-\d\d)[^/]*$/.exec(path)?.[1] ?? '';
  const isNear = ({ iso }: Time) => Math.abs(Date.parse(iso) - Date.parse(`${day}T12:00Z`)) < 27 * 3_600_000;
  return typeof timestamp === 'string' ? readingsOfTime(timestamp).find(isNear) : undefined;
}

const notASession = 'this record needs an "id" and an "input" or "output", so it was skipped. Mend or remove it.';
const unclearTime = 'its "timestamp" is not one clear time, so the session is undated. Write it as 2026-05-04T09:15Z.';

export const csm: Format = {
  name: 'csm',

  detect(file) {
    const isCsm =
      /^\s*\{\s*"id":\s*"csm_/.test(file.text) || Iterator.from(openingRecords(file.text)).some(isCsmRecord);
    return isCsm ? Array.from(jsonLines(file, [])).flatMap(({ record }) => idOf(record) ?? []) : undefined;
  },

  read(files) {
    const sessions = new Map<string, ReadSession>();
    const problems: Problem[] = [];

    for (const file of files) {
      const { path } = file;

      for (const { record, line } of jsonLines(file, problems)) {
        const id = idOf(record);
        if (!id || !isExchange(record)) {
          problems.push({ path, line, message: notASession });
          continue;
        }

        const time = timeOf(record) ?? timeOnDayOf(file, record);
        if (!time && record.timestamp) problems.push({ path, line, message: unclearTime });

        // A later line with the same id replaces the earlier one.
        const paths = [...new Set([path, ...(sessions.get(id)?.paths ?? [])])];
        sessions.set(id, { session: sessionOf(id, record, time), paths });
      }
    }

    return { sessions: [...sessions.values()], problems };
  },
};
