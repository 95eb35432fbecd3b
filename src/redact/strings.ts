import type { Field, Session, ToolCall } from '../model/session.ts';
import { blockAnchor, turnAnchor } from '../model/walk.ts';

/** Where a string stands in its session. */
export interface Place {
  /** Null for the session's own metadata. */
  anchor: string | null;
  /** The name of the field or tag that the string is the value of. */
  name?: string;
  /** The fields that the string may have been copied from, without their names. */
  copyOf?: Field[];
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

/** A copy of the session with every string visited. It knows no list of fields, so a new one cannot be missed. */
export function mapStrings(session: Session, visit: Visit): Session {
  function mapValue(value: unknown, place: Place): unknown {
    if (typeof value === 'string') return visit(value, place);
    if (Array.isArray(value)) return value.map((item) => mapValue(item, place));
    return value && typeof value === 'object' ? mapObject(value as Entries, place.anchor) : value;
  }

  function mapObject(object: Entries, anchor: string | null, name?: string): Entries {
    const copy = { ...object };
    for (const key of Object.keys(object)) copy[key] = mapEntry(object, key, anchor, name);
    return copy;
  }

  function mapEntry(object: Entries, key: string, anchor: string | null, name?: string): unknown {
    const value = object[key];

    if (typeof value === 'string') {
      if (Object.hasOwn(structuralValues, key) && structuralValues[key]?.test(value)) return value;
      if (key === 'data' && object.type === 'image') return value;
      if (key === 'value' && name) return visit(value, { anchor, name });
      if (key === 'subject' && object.type === 'tool') return visit(value, { anchor, copyOf: fieldsOf(object) });
      return visit(value, { anchor, keepColours: key === 'text' && object.type === 'plain' });
    }

    if (key === 'fields' && Array.isArray(value)) {
      return (value as Field[]).map((field, _, fields) => mapObject({ ...field }, anchor, nameOf(field, fields)));
    }

    if (key === 'blocks' && anchor && Array.isArray(value)) {
      return value.map((block, index) => mapValue(block, { anchor: blockAnchor(anchor, index) }));
    }

    return mapValue(value, { anchor });
  }

  const { tags, turns } = session;
  const mappedTags = Object.entries(tags).map(([name, value]) => [
    visit(name, { anchor: null }),
    visit(value, { anchor: null, name }),
  ]);

  return {
    ...mapObject({ ...session, tags: null, turns: null }, null),
    tags: Object.fromEntries(mappedTags),
    turns: turns.map((turn) => mapValue(turn, { anchor: turnAnchor(turn) })),
  } as Session;
}
