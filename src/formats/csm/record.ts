import { stripColours } from '../../model/text.ts';
import { providerOf } from '../../model/providers.ts';
import { emptySession, type Session, type Turn } from '../../model/session.ts';
import { isObject, type JsonObject } from '../json-lines.ts';
import { jsonOf } from '../native/values.ts';
import { readTime, type Time } from '../times.ts';
import { trimBlankLines } from '../user-text.ts';
import { fenceBareCode } from './bare-code.ts';

/** A value of another type than CSM writes is shown as JSON rather than lost. */
function textOf(value: unknown): string {
  return typeof value === 'string' ? value : jsonOf(value ?? undefined);
}

export function idOf({ id }: JsonObject): string | undefined {
  return typeof id === 'string' || typeof id === 'number' ? String(id).trim() || undefined : undefined;
}

/** A number counts from 1970, in seconds or milliseconds. */
export function timeOf({ timestamp }: JsonObject): Time | undefined {
  const text = textOf(timestamp);
  if (!/^\d{10}(?:\d{3}|\.\d+)?$/.test(text)) return readTime(text);

  const count = Number(text);
  return { iso: new Date(count < 1e10 ? count * 1000 : count).toISOString(), hasZone: true };
}

function tagsOf(tags: unknown): [string, string][] {
  if (isObject(tags)) return Object.entries(tags).map(([key, value]) => [key, textOf(value)]);

  return [tags].flat().flatMap((tag): [string, string][] => {
    const [key = '', ...value] = textOf(tag).split(':');
    return key.trim() ? [[key.trim(), value.join(':').trim()]] : [];
  });
}

function providerNameOf(command: string, model: string): string | null {
  const words = command.slice(0, 2000).match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const path = words.find((word) => !/^(?:\w+=|env$)/.test(word)) ?? '';
  const program = /(?:^|[/\\"'])(claude|codex)(?:\.exe|\.cmd)?["']?$/i.exec(path)?.[1];

  const name = model.toLowerCase() === 'codex' ? model : program;
  return name ? providerOf(name).name : null;
}

/** Colour codes would hide the banner, and what a line of code starts with. */
function clean(value: unknown): string {
  return trimBlankLines(stripColours(textOf(value)).replaceAll('\r\n', '\n'));
}

const runtimeBanner = /^ *bun is a fast javascript runtime(?:[.!]?|, package manager.*) *(?:\n|$)/i;

function turnOf({ input, output }: JsonObject, model: string, at: string | undefined): Turn {
  const prompt = clean(input);
  const reply = trimBlankLines(clean(output).replace(runtimeBanner, ''));

  return {
    number: 1,
    ...(at && { at }),
    prompt: prompt ? { kind: 'text', text: fenceBareCode(prompt, prompt) } : null,
    blocks: reply ? [{ type: 'text', text: fenceBareCode(reply, prompt), ...(model && { model }) }] : [],
  };
}

export function sessionOf(id: string, record: JsonObject, time: Time | undefined): Session {
  const meta = isObject(record.meta) ? record.meta : {};
  const command = textOf(record.command).trim();
  const model = textOf(record.model).trim();
  const cwd = textOf(meta.cwd);
  const stdin = textOf(meta.stdin);

  return {
    ...emptySession(id, 'csm'),
    provider: providerNameOf(command, model),
    models: model ? [model] : [],
    startedAt: time?.iso ?? null,
    ...(time?.hasZone === false && { zoneUnknown: true }),
    branch: textOf(meta.git_branch) || null,
    ...(cwd && { cwd }),
    ...(command && { command }),
    ...(stdin && { stdin }),
    tags: Object.fromEntries([...tagsOf(meta.tags), ...tagsOf(record.tags)]),
    turns: [turnOf(record, model, time?.iso)],
  };
}
