import type { Image, ToolPart } from '../../model/session.ts';
import { base64, imageMediaType } from '../limits.ts';
import { isObject, type JsonObject } from '../json-lines.ts';
import { trimBlankLines } from '../user-text.ts';
import { firstString, jsonOf, objectOf, stringOf } from './values.ts';

const maxOutlineDepth = 12;

function isEmpty(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.keys(value).length === 0;
  return value === undefined || value === null || value === '';
}

/** Any value as indented `name: value` lines, which read better than JSON and leave strings unescaped. */
export function outline(value: unknown, depth = 0): string {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object' || value === null || isEmpty(value) || depth >= maxOutlineDepth) return jsonOf(value);

  const indented = (item: unknown) => outline(item, depth + 1).replaceAll('\n', '\n  ');
  if (Array.isArray(value)) return value.map((item) => `- ${indented(item)}`).join('\n');

  return Object.entries(value)
    .map(([name, item]) => `${name}:${typeof item === 'object' && !isEmpty(item) ? '\n  ' : ' '}${indented(item)}`)
    .join('\n');
}

export function fieldParts(object: JsonObject): ToolPart[] {
  const fields = Object.entries(object)
    .filter(([, value]) => !isEmpty(value))
    .map(([name, value]) => ({ name, value: outline(value) }));

  return fields.length > 0 ? [{ type: 'fields', fields }] : [];
}

export function textParts(type: 'command' | 'plain' | 'markdown', text: string): ToolPart[] {
  const trimmed = trimBlankLines(text);
  return trimmed ? [{ type, text: trimmed }] : [];
}

/** From base64 or a data URL. Anything else, such as a path or a web address, leaves a placeholder. */
export function imageFrom(source: string, mediaType = ''): Image {
  const url = /^data:([^;,]*);base64,/.exec(source);
  const type = url?.[1] ?? mediaType;
  const data = source.slice(url?.[0].length);

  return {
    type: 'image',
    mediaType: imageMediaType.test(type) ? type : 'image/png',
    data: data && base64.test(data) ? data : null,
  };
}

/** Text or an image, in a message or a result. */
export type TextOrImage = string | Image;

function contentOf(item: unknown): TextOrImage {
  if (!isObject(item)) return isEmpty(item) ? '' : outline(item);
  if (typeof item.text === 'string') return item.text;

  const type = stringOf(item.type);
  const source = objectOf(item.source);
  if (/text$/i.test(type) && isEmpty(item.text)) return '';

  if (/image$/i.test(type)) {
    const data = firstString(source.data, item.data, item.image_url, item.imageUrl);
    return imageFrom(data, firstString(source.media_type, item.mimeType));
  }

  // Encoded bytes can be neither read nor redacted.
  if (source.type === 'base64' || /audio$/i.test(type)) return `[${firstString(source.media_type, type)}]`;
  if (isObject(item.resource)) return firstString(item.resource.text, item.resource.uri);
  if (type === 'encrypted_content') return '';
  return type === 'tool_reference' ? stringOf(item.tool_name) : outline(item);
}

/** Reads content as either agent or an MCP server gives it: a string, a block or a list of blocks. */
export function contentsOf(value: unknown): TextOrImage[] {
  return (Array.isArray(value) ? value : [value]).map(contentOf).filter((content) => content !== '');
}

export function textsIn(contents: TextOrImage[]): string[] {
  return contents.filter((content) => typeof content === 'string');
}

export function imagesIn(contents: TextOrImage[]): Image[] {
  return contents.filter((content) => typeof content !== 'string');
}

export function textOf(value: unknown): string {
  return trimBlankLines(textsIn(contentsOf(value)).join('\n\n'));
}
