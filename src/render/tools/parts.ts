import { relativePath } from '../../model/changes.ts';
import type { ChecklistItem, Field, ToolCall, ToolPart } from '../../model/session.ts';
import { renderListing } from '../code/frame.ts';
import { commandListing, diffListing, outputListing, sourceListing } from '../code/listings.ts';
import type { Context } from '../context.ts';
import { languageOf } from '../highlight/languages.ts';
import { renderImage } from '../images.ts';
import { renderMarkdown, statusMark } from '../markdown/index.ts';
import { partText } from '../../model/walk.ts';
import { h, stack, type HtmlContent } from '../tree.ts';

/** Past this many, items and fields are shown as plain text, which costs no elements and can be cut short. */
const mostRows = 500;

const jsonOrNothing = (text: string) => (/^\s{0,9}(\{\s{0,9}"|\[\s{0,9}[{"])/.test(text) ? 'json' : undefined);

function renderOutput(text: string, context: Context, hits = false): HtmlContent {
  const listing = outputListing(text, { hits });
  return renderListing(
    { ...listing, language: listing.layers?.[0]?.length ? undefined : jsonOrNothing(text) },
    context,
  );
}

function renderChecklist(items: ChecklistItem[], context: Context): HtmlContent {
  if (items.length > mostRows) {
    return renderOutput(items.map(({ status, text }) => `[${status}] ${text}`).join('\n'), context);
  }

  const rows = items.map(({ status, text }) => h('li', { className: `task ${status}` }, statusMark(status), text));
  return h('ul', { className: 'checklist' }, stack(rows));
}

function renderFields(fields: Field[], context: Context): HtmlContent {
  if (fields.length > mostRows) {
    return renderOutput(fields.map(({ name, value }) => `${name}: ${value}`).join('\n'), context);
  }

  const rows = fields.map(({ name, value }) => {
    const isLong = value.length > 300 || value.includes('\n');
    return [h('dt', {}, name), h('dd', {}, isLong ? renderOutput(value, context) : value)];
  });
  return h('dl', { className: 'fields' }, stack(rows));
}

function isEmpty(part: ToolPart): boolean {
  if (part.type === 'image') return false;
  return ('text' in part ? part.text.trim() : part.type === 'fields' ? part.fields : part.items).length === 0;
}

/** What a diff does beyond its lines, such as `Deleted src/a.ts`. */
function describeChange(part: ToolPart, call: ToolCall, { session }: Context): string | undefined {
  if (part.type !== 'diff') return undefined;

  const path = relativePath(part.path ?? call.path ?? '', session);
  if (part.movedFrom) return `Moved ${relativePath(part.movedFrom, session)} → ${path}`;
  if (part.change) return `${part.change === 'created' ? 'Created' : 'Deleted'} ${path}`;
  return part.path && part.path !== call.path ? path : undefined;
}

export function renderPart(part: ToolPart, call: ToolCall, context: Context): HtmlContent {
  const change = describeChange(part, call, context);
  if (isEmpty(part)) return change && h('p', { className: 'about' }, h('code', {}, change));

  const ownPath = 'path' in part && part.path !== call.path ? part.path : undefined;
  const path = ownPath ?? call.path;
  const caption = change ?? (ownPath && relativePath(ownPath, context.session));

  switch (part.type) {
    case 'command':
      return renderListing(commandListing(part.text), context);
    case 'code': {
      // A file that is written is whole, so its lines count from 1 whether or not the source numbers them.
      const firstLine = part.firstLine ?? (call.kind === 'write' ? 1 : undefined);
      const listing = sourceListing(part.text, languageOf(path) ?? languageOf(part.language), firstLine);
      return renderListing({ ...listing, caption }, context);
    }
    case 'diff':
      return renderListing({ ...diffListing(part.text, path), caption }, context);
    case 'plain':
      return renderOutput(part.text, context, call.kind === 'search');
    case 'markdown':
      return h('div', { className: 'prose' }, renderMarkdown(part.text, context));
    case 'question':
      return renderOutput(partText(part), context);
    case 'checklist':
      return renderChecklist(part.items, context);
    case 'fields':
      return renderFields(part.fields, context);
    case 'image':
      return renderImage(part, context);
  }
}
