import type { Format } from '../format.ts';
import type { JsonObject } from '../json-lines.ts';
import { type AgentLog, emptyLog, logFormat, type ParsedFile } from '../native/log-format.ts';
import { epochTimeOf, firstString, objectOf, objectsOf, stringOf } from '../native/values.ts';
import { addMessage } from './messages.ts';

const infoOf = ({ info }: JsonObject) => objectOf(info);
const idOf = (record: JsonObject) => stringOf(infoOf(record).id);
const isExport = (record: JsonObject) =>
  idOf(record) !== '' && Array.isArray(record.messages) && 'time' in infoOf(record);
const startOf = (record: JsonObject) => Date.parse(epochTimeOf(objectOf(infoOf(record).time).created) ?? '') || 0;

function readLog(record: JsonObject, path: string): AgentLog {
  const { id, parentID, title, directory, location } = infoOf(record);
  const log = emptyLog(stringOf(id), path);
  for (const message of objectsOf(record.messages)) addMessage(log, message);

  log.details = {
    title: /^(?:New|Child) session - \d{4}-/.test(stringOf(title)) ? '' : stringOf(title),
    cwd: firstString(directory, objectOf(location).directory),
  };

  const agents = objectsOf(record.messages).map((message) => stringOf(objectOf(message.info ?? message).agent));
  return { ...log, parentId: stringOf(parentID), name: agents.find(Boolean) ?? '' };
}

function read(files: ParsedFile[]): AgentLog[] {
  return files
    .flatMap(({ path, records }) => records.filter(isExport).map((record) => ({ record, path })))
    .sort((one, other) => startOf(one.record) - startOf(other.record))
    .map(({ record, path }) => readLog(record, path));
}

/** What `opencode export` writes. Sessions from OpenCode's database come in the same form, one on each line. */
export const openCode: Format = logFormat({
  name: 'opencode',
  provider: 'OpenCode',

  detect(first, { text }) {
    const others = Array.from(text.matchAll(/\n\{"info":\{"id":"([^"\\]+)"/g), ([, id]) => id);
    return isExport(first) ? [idOf(first), stringOf(infoOf(first).parentID), ...others] : undefined;
  },

  opening: /^\s*\{\s*"info":\s*\{\s*"id":\s*"ses_/,
  hasForks: true,
  read,
});
