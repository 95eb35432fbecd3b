import type { Header } from './headers.ts';
import { findDelimiters } from './delimiters.ts';
import type { Preamble } from './preamble.ts';

export interface MessageSegment {
  /** The name in the tool tags around the text. Prose has none. */
  tool?: string;
  text: string;
}

export interface Message extends Header {
  writer: Preamble['writer'];
  /** The header as written, with any rule above it, for where it proves to be quoted. */
  headerText: string;
  segments: MessageSegment[];
}

export function textOf(message: Message): string {
  return message.segments.map(({ text }) => text).join('\n');
}

/** The rule before a header belongs to the format, unlike one between paragraphs. */
function withoutRule(text: string): string {
  const trimmed = text.trimEnd();
  return trimmed.endsWith('\n---') && /\n[ \t]*\n---$/.test(trimmed.slice(-40)) ? trimmed.slice(0, -3) : text;
}

/** A file that was cut off mid-write may end in half a header, which is nobody's words. */
function withoutCutHeader(text: string): string {
  const start = text.lastIndexOf('\n\n') + 2;
  const line = text.slice(start);
  const isCut = ['_**User', '_**Agent', '_**Assistant'].some((opening) => opening.startsWith(line));
  return isCut || /^_\*\*(?:User|Agent|Assistant)(?: [-(][^*\n]{0,300}| )?\*{0,2}$/.test(line)
    ? text.slice(0, start)
    : text;
}

/** Cuts a transcript into messages, and each message into prose and tagged tool calls. */
export function readMessages(text: string, { writer, mayHaveTags, bodyStart }: Preamble): Message[] {
  const body = withoutCutHeader(text.slice(bodyStart));
  const delimiters = findDelimiters(body);
  const messages: Message[] = [];
  let taken = 0;
  let unclosedTool: string | undefined;

  const addSegment = (segment: string, tool?: string) => {
    if (tool !== undefined || segment.trim()) messages.at(-1)?.segments.push({ ...(tool && { tool }), text: segment });
  };

  for (const delimiter of delimiters) {
    if (delimiter.start < taken || delimiter.type === 'closer') continue;

    if (delimiter.type === 'header') {
      const before = withoutRule(body.slice(taken, delimiter.start));
      addSegment(before, unclosedTool);
      messages.push({
        ...delimiter.header,
        writer,
        headerText: body.slice(taken + before.length, delimiter.end),
        segments: [],
      });
      unclosedTool = undefined;
      taken = delimiter.end;
    } else if (mayHaveTags && delimiter.standsApart && messages.at(-1)?.role === 'agent') {
      const closer = delimiters[delimiter.closer ?? -1];

      addSegment(body.slice(taken, delimiter.start), unclosedTool);
      if (closer) addSegment(body.slice(delimiter.end, closer.start), delimiter.name);
      unclosedTool = closer ? undefined : delimiter.name;
      taken = (closer ?? delimiter).end;
    }
  }

  addSegment(withoutRule(body.slice(taken)), unclosedTool);
  return messages;
}
