import type { Header } from './headers.ts';
import { findMarks } from './marks.ts';
import type { Preamble } from './preamble.ts';

export interface Piece {
  /** The name in the tool tags around the text. Prose has none. */
  tool?: string;
  text: string;
}

export interface Message extends Header {
  writer: Preamble['writer'];
  pieces: Piece[];
}

export function textOf(message: Message): string {
  return message.pieces.map(({ text }) => text).join('\n');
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
  const marks = findMarks(body);
  const messages: Message[] = [];
  let taken = 0;
  let unclosedTool: string | undefined;

  const addPiece = (piece: string, tool?: string) => {
    if (tool !== undefined || piece.trim()) messages.at(-1)?.pieces.push({ ...(tool && { tool }), text: piece });
  };

  for (const mark of marks) {
    if (mark.start < taken || mark.type === 'closer') continue;

    if (mark.type === 'header') {
      addPiece(withoutRule(body.slice(taken, mark.start)), unclosedTool);
      messages.push({ ...mark.header, writer, pieces: [] });
      unclosedTool = undefined;
      taken = mark.end;
    } else if (mayHaveTags && mark.standsApart && messages.at(-1)?.role === 'agent') {
      const closer = marks[mark.closer ?? -1];

      addPiece(body.slice(taken, mark.start), unclosedTool);
      if (closer) addPiece(body.slice(mark.end, closer.start), mark.name);
      unclosedTool = closer ? undefined : mark.name;
      taken = (closer ?? mark).end;
    }
  }

  addPiece(withoutRule(body.slice(taken)), unclosedTool);
  return messages;
}
