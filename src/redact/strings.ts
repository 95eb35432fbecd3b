import type { Field, Session, ToolCall, Turn } from '../model/session.ts';
import { blockAnchor, turnAnchor } from '../model/walk.ts';

/** Where a string stands in its session. */
export interface Place {
  /** Null for the session's own metadata. */
  anchor: string | null;
  /** The name of the field or tag that the string is the value of. */
  name?: string;
  /** The fields that the string may have been copied from, without their names. */
  copyOf?: Field[];
  /** The command or question that the string answers. */
  answers?: string;
  /** The string says whose session it is, or which project's, which a site shows on purpose. */
  isAttribution?: boolean;
  keepColours?: boolean;
}

type Visit = (text: string, place: Place) => string;
type Entries = Record<string, unknown>;

/** Ours, not the transcript's: a user's pattern that changed one would break the session's shape. */
const structuralValues: Record<string, RegExp> = {
  type: /^(text|thinking|tool|subagent|image|notice|omitted|command|code|diff|plain|markdown|checklist|fields|question)$/,
  kind: /^[a-z-]{1,14}$/,
  status: /^[a-z]{1,9}$/,
  change: /^(created|deleted)$/,
  day: /^[\d-]{10}$/,
  at: /^[\d:.TZ+-]{1,30}$/,
  startedAt: /^[\d:.TZ+-]{1,30}$/,
  endedAt: /^[\d:.TZ+-]{1,30}$/,
};

/** Of the two fields `name: DB_PASSWORD` and `value: …`, the first names the second. */
function nameOf({ name }: Field, fields: Field[]): string {
  return (name === 'value' && fields.slice(0, 20).find((field) => /^(?:name|key)$/.test(field.name))?.value) || name;
}

function fieldsOf({ input = [] }: Partial<ToolCall>): Field[] {
  return input.flatMap((part) =>
    part.type === 'fields' ? part.fields.map((field) => ({ ...field, name: nameOf(field, part.fields) })) : [],
  );
}

/** What a call asked for: its command, or else its name and subject. */
function requestOf({ name = '', subject = '', input = [] }: Partial<ToolCall>): string {
  return input.find((part) => part.type === 'command')?.text ?? `${name} ${subject}`;
}

/** The question with which the agent ended a turn. */
function questionOf(turn: Turn | undefined): string | undefined {
  const last = turn?.blocks.at(-1);
  const line = last?.type === 'text' ? last.text.trimEnd().split('\n').at(-1) : undefined;
  return line && /[?:？]|\b(?:paste|send|give|provide|need)\b/i.test(line) ? line : undefined;
}

/** A copy of the session with every string visited. It knows no list of fields, so a new one cannot be missed. */
export function mapStrings(session: Session, visit: Visit): Session {
  function mapValue(value: unknown, place: Place): unknown {
    if (typeof value === 'string') return visit(value, place);
    if (Array.isArray(value)) return value.map((item) => mapValue(item, place));
    return value && typeof value === 'object' ? mapObject(value as Entries, place) : value;
  }

  function mapObject(object: Entries, place: Place): Entries {
    const copy = { ...object };
    const { anchor } = place;
    const isCall = object.type === 'tool';

    for (const key of Object.keys(object)) {
      if (!(isCall && key === 'output') && !(anchor && key === 'blocks' && Array.isArray(object.blocks)))
        copy[key] = mapEntry(object, key, place);
    }

    // Answers come last and see their request as it will be stored, so that redacting again gives the same result.
    if (isCall && object.output) copy.output = mapValue(object.output, { anchor, answers: requestOf(copy) });
    if (anchor && Array.isArray(object.blocks)) {
      const { prompt } = copy as Partial<Turn>;
      const command = prompt?.kind === 'shell' ? prompt.text : undefined;
      copy.blocks = object.blocks.map((block, index) =>
        mapValue(block, { anchor: blockAnchor(anchor, index), answers: block.type === 'notice' ? command : undefined }),
      );
    }

    return copy;
  }

  function mapEntry(object: Entries, key: string, { anchor, name, answers }: Place): unknown {
    const value = object[key];

    if (typeof value === 'string') {
      if (Object.hasOwn(structuralValues, key) && structuralValues[key]?.test(value)) return value;
      if (key === 'data' && object.type === 'image') return value;
      if (key === 'value') return visit(value, { anchor, name, answers });
      if (key === 'subject') return visit(value, { anchor, copyOf: fieldsOf(object) });
      if (key === 'text') return visit(value, { anchor, answers, keepColours: object.type === 'plain' });
      return visit(value, { anchor, isAttribution: anchor === null && /^(?:author|project)$/.test(key) });
    }

    if (key === 'fields' && Array.isArray(value)) {
      return (value as Field[]).map((field, _, fields) =>
        mapObject({ ...field }, { anchor, answers, name: nameOf(field, fields) }),
      );
    }

    return mapValue(value, { anchor, answers: key === 'prompt' ? answers : undefined });
  }

  const { tags, turns } = session;
  const mappedTags = Object.entries(tags).map(([name, value]) => [
    visit(name, { anchor: null }),
    visit(value, { anchor: null, name }),
  ]);

  const metadata = mapObject({ ...session, tags: null, turns: null }, { anchor: null });
  const mappedTurns: Turn[] = [];
  for (const turn of turns) {
    mappedTurns.push(mapValue(turn, { anchor: turnAnchor(turn), answers: questionOf(mappedTurns.at(-1)) }) as Turn);
  }

  return { ...metadata, tags: Object.fromEntries(mappedTags), turns: mappedTurns } as Session;
}
