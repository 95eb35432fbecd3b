import { excerpt } from '../markdown/plain-text.ts';
import { modelName } from '../model/families.ts';
import type { Block, Prompt, Subagent, Turn } from '../model/session.ts';
import { blockAnchor, turnAnchor, type PlacedBlock } from '../model/walk.ts';
import type { Context } from './context.ts';
import { renderImage } from './images.ts';
import { renderMarkdown } from './markdown/index.ts';
import { renderNotice } from './notices.ts';
import { renderPrompt } from './prompts.ts';
import { groupSteps, renderRunLine } from './runs.ts';
import { renderCall } from './tools/call.ts';
import { isExchange, renderExchange } from './tools/exchange.ts';
import { h } from './tree.ts';
import { pendingHtml } from './views.ts';
import type { BlockView, Linked, LinkedBlockView, PendingHtml, PromptView } from './views.ts';
import type { SubagentView, TimeView, TurnView } from './views.ts';

/** In milliseconds. A prompt that comes later than this after the start shows its date too. */
const longestSitting = 12 * 60 * 60 * 1000;

function linkTo({ surface, anchor }: Context): Linked {
  return { id: surface.ids ? anchor : undefined, href: `${surface.address}#${anchor}` };
}

function promptView(prompt: Prompt, context: Context, time?: TimeView): PromptView<PendingHtml> {
  return { kind: prompt.kind, time, body: pendingHtml(renderPrompt(prompt, context)) };
}

function subagentView({ name, model, prompt, blocks }: Subagent, context: Context): SubagentView<PendingHtml> {
  const isGroup = !prompt && blocks.length > 0 && blocks.every(({ type }) => type === 'subagent');

  return {
    label: isGroup ? '' : [name ?? 'Subagent', model && modelName(model)].filter(Boolean).join(' · '),
    model,
    prompt: prompt ? promptView({ kind: 'text', text: prompt }, context) : null,
    blocks: blockViews(blocks, context),
  };
}

function blockView(block: Block, context: Context): LinkedBlockView<PendingHtml> | [] {
  const link = linkTo(context);
  const markdown = (text: string) => pendingHtml(renderMarkdown(text, context));

  switch (block.type) {
    case 'text':
      return { type: 'text', ...link, model: block.model, body: markdown(block.text) };
    case 'thinking':
      return { type: 'thinking', ...link, excerpt: excerpt(block.text, 130), body: markdown(block.text) };
    case 'tool': {
      if (isExchange(block)) {
        const exchange = renderExchange(block, { id: link.id, dataBlock: 'tool' }, context);
        return { type: 'exchange', ...link, body: pendingHtml(exchange) };
      }

      const subagent = block.subagent && subagentView(block.subagent, context);
      return { type: 'tool', ...link, ...renderCall(block, context), subagent };
    }
    case 'subagent': {
      const subject = excerpt(block.prompt ?? block.name?.replace(/^Subagent$/, '') ?? '', 130);
      return { type: 'subagent', ...link, excerpt: subject, subagent: subagentView(block, context) };
    }
    case 'image': {
      const image = h('div', { id: link.id, dataBlock: 'image' }, renderImage(block, context));
      return { type: 'image', ...link, body: pendingHtml(image) };
    }
    case 'notice': {
      const notice = renderNotice(block, { id: link.id, dataBlock: 'notice' }, context);
      return { type: 'notice', ...link, body: pendingHtml(notice) };
    }
    case 'omitted':
      return [];
  }
}

const isDrawn = (block: Block) =>
  block.type !== 'omitted' && ((block.type !== 'text' && block.type !== 'thinking') || block.text.trim() !== '');

function blockViews(blocks: Block[], parent: Context): BlockView<PendingHtml>[] {
  const placed = blocks.flatMap((block, index) =>
    isDrawn(block) ? { block, anchor: blockAnchor(parent.anchor, index) } : [],
  );
  const view = ({ block, anchor }: PlacedBlock) => blockView(block, { ...parent, anchor });

  return groupSteps(placed).flatMap((item): BlockView<PendingHtml> | [] =>
    Array.isArray(item)
      ? { type: 'run', summary: pendingHtml(renderRunLine(item)), blocks: item.flatMap(view) }
      : view(item),
  );
}

function openingNotice({ notice, hidden, number }: Turn, context: Context): PendingHtml | undefined {
  if (hidden) return pendingHtml(h('p', { dataBlock: 'hidden', dataIcon: 'refused' }, `Turn ${number} is hidden.`));
  return notice && pendingHtml(renderNotice(notice, { dataBlock: 'notice' }, context));
}

/** Call `finishTurns` on the result once the context's code is highlighted. */
export function renderTurn(turn: Turn, shared: Omit<Context, 'anchor'>): TurnView<PendingHtml> {
  const context = { ...shared, anchor: turnAnchor(turn) };
  const { startedAt, zoneUnknown } = context.session;
  const isSameSitting = Math.abs(Date.parse(turn.at ?? '') - Date.parse(startedAt ?? '')) < longestSitting;
  const format = isSameSitting ? 'time' : 'datetime';

  return {
    number: turn.number,
    ...linkTo(context),
    prompt: turn.prompt && promptView(turn.prompt, context, turn.at ? { at: turn.at, format, zoneUnknown } : undefined),
    notice: openingNotice(turn, context),
    blocks: blockViews(turn.blocks, context),
  };
}
