import { isObject, type JsonObject } from '../json-lines.ts';
import { arrayOf, integerOf, objectOf } from '../native/values.ts';

const kinds = { initial: 0, set: 1, push: 2, delete: 3 };

type Container = Record<string | number, unknown>;

/** Whether a key names a place that may be written: nothing inherited, and no gap in an array. */
function isPlace(holder: unknown, key: unknown): key is string | number {
  if (Array.isArray(holder)) return typeof key === 'number' && key >= 0 && key <= holder.length;
  return isObject(holder) && typeof key === 'string' && !(key in Object.prototype);
}

function apply(chat: JsonObject, { kind, k: path, v: value, i: keptLength }: JsonObject): void {
  const keys = arrayOf(path);
  const last = keys.at(-1);
  const found = keys
    .slice(0, -1)
    .reduce<unknown>((at, key) => (isPlace(at, key) ? (at as Container)[key] : null), chat);
  if (!isPlace(found, last)) return;

  const holder = found as Container;
  if (kind !== kinds.push) {
    holder[last] = kind === kinds.set ? value : undefined;
    return;
  }

  const list = (holder[last] = arrayOf(holder[last]));
  list.splice(Math.max(0, integerOf(keptLength) ?? list.length));
  for (const item of arrayOf(value)) list.push(item);
}

/** The chat that a record holds: it is the chat itself, or the first of a log of operations. */
export function chatIn(record: JsonObject): JsonObject {
  return record.kind === kinds.initial ? objectOf(record.v) : record;
}

/** The chat after all the operations of its file. The kinds of any unknown ones are added to `unknownTypes`. */
export function replay([first = {}, ...operations]: JsonObject[], unknownTypes: unknown[]): JsonObject {
  let chat = chatIn(first);

  for (const operation of operations) {
    const { kind } = operation;

    if (kind === kinds.initial) chat = chatIn(operation);
    else if (kind === kinds.set || kind === kinds.push || kind === kinds.delete) apply(chat, operation);
    else unknownTypes.push(typeof kind === 'number' ? `operation-${kind}` : kind);
  }

  return chat;
}
