import { isObject, type JsonObject } from '../json-lines.ts';
import { readTime } from '../times.ts';

// No agent's log is a contract, so any field may be missing or of another type. These give an empty value then.

export function stringOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function arrayOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function objectsOf(value: unknown): JsonObject[] {
  return arrayOf(value).filter(isObject);
}

/** By way of its digits, which also turns `-0` into a zero that survives JSON. */
export function integerOf(value: unknown): number | undefined {
  const digits = typeof value === 'number' ? String(value) : stringOf(value);
  return /^(\d{1,10}|-[1-9]\d{0,9})$/.test(digits) ? Number(digits) : undefined;
}

export function countOf(value: unknown): number {
  return Math.max(0, integerOf(value) ?? 0);
}

export function timeOf(value: unknown): string | null {
  return readTime(stringOf(value))?.iso ?? null;
}

/** From milliseconds since 1970. */
export function epochTimeOf(value: unknown): string | null {
  return typeof value === 'number' && value > 0 && value < Date.UTC(3000) ? new Date(value).toISOString() : null;
}

/** The first of the values that is a string with something in it. */
export function firstString(...values: unknown[]): string {
  return stringOf(values.find((value) => stringOf(value) !== ''));
}

/** `JSON.parse` takes deeper nesting than `JSON.stringify` does. */
export function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value) ?? '';
  } catch {
    return '(nested too deeply to show)';
  }
}

export function fileNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

export function uuidIn(name: string): string | undefined {
  return /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i.exec(name)?.[0];
}

/** Counts records that a reader does not know, by type. Types are printed, so only a plain name is taken from a file. */
export function countUnknownRecords(types: unknown[]): Record<string, number> {
  const names = types.map((type) => (/^[\w.-]{1,40}$/.test(stringOf(type)) ? stringOf(type) : '(no type)'));
  return Object.fromEntries([...Map.groupBy(names, (name) => name)].map(([name, { length }]) => [name, length]));
}
