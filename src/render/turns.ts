import type { Element } from 'hast';
import { modelName } from '../model/families.ts';
import type { Block, Subagent, Turn } from '../model/session.ts';
import { blockAnchor, turnAnchor, type PlacedBlock } from '../model/walk.ts';
import type { Context } from './context.ts';
import { renderImage } from './images.ts';
import { renderMarkdown } from './markdown/index.ts';
import { renderNotice } from './notices.ts';
import { renderPrompt } from './prompts.ts';
import { groupSteps, renderRunLine } from './runs.ts';
import { renderTime } from './time.ts';
import { renderCall } from './tools/call.ts';
import { h, joined, stack, type Attributes, type Content } from './tree.ts';
import { excerpt } from './words.ts';

/** In milliseconds. A prompt that comes later than this after the start shows its date too. */
const longestSitting = 12 * 60 * 60 * 1000;

const idOf = ({ surface, anchor }: Context) => (surface.ids ? anchor : undefined);

function renderAnchor({ surface, anchor }: Context): Element {
  return h('a', { className: 'anchor', href: `${surface.address}#${anchor}`, ariaLabel: `Link to ${anchor}` });
}

function foldLine(icon: string, label: string, subject: string): Element {
  const words = subject && h('span', { className: 'subject' }, subject);
  return h('summary', { dataIcon: icon }, joined([h('b', {}, label), words], ' '));
}

function renderSubagent({ name, model, prompt, blocks }: Subagent, context: Context): Content {
  const who = joined([name ?? 'Subagent', model && modelName(model)], ' · ');
  const task = prompt && h('div', { className: 'prompt' }, renderPrompt({ kind: 'text', text: prompt }, context));

  return h(
    'div',
    { className: 'subagent' },
    stack(h('p', { className: 'who', dataIcon: 'task', title: model }, who), task, renderBlocks(blocks, context)),
  );
}

function renderBlock(block: Block, context: Context): Content {
  const own: Attributes = { id: idOf(context), dataBlock: block.type };

  switch (block.type) {
    case 'text':
      return h('div', { ...own, className: 'prose' }, renderMarkdown(block.text, context));
    case 'thinking': {
      const thoughts = h('div', { className: 'prose' }, renderMarkdown(block.text, context));
      return h('details', own, stack(foldLine('thinking', 'Thinking', excerpt(block.text, 130)), thoughts));
    }
    case 'tool': {
      const work = () => block.subagent && renderSubagent(block.subagent, context);
      return h('details', { ...own, dataToolName: block.name }, renderCall(block, context, work));
    }
    case 'subagent': {
      const line = foldLine('task', 'Subagent', excerpt(block.prompt ?? block.name ?? '', 130));
      return h('details', own, stack(line, h('div', { className: 'panel' }, renderSubagent(block, context))));
    }
    case 'image':
      return h('div', own, renderImage(block, context));
    case 'notice':
      return renderNotice(block, own, context);
    case 'omitted':
      return null;
  }
}

const isDrawn = (block: Block) =>
  block.type !== 'omitted' && ((block.type !== 'text' && block.type !== 'thinking') || block.text.trim() !== '');

function renderBlocks(blocks: Block[], parent: Context): Content {
  const placed = blocks.flatMap((block, index) =>
    isDrawn(block) ? { block, anchor: blockAnchor(parent.anchor, index) } : [],
  );

  // The link stands before its block: inside a summary it would be a control within a control.
  const render = ({ block, anchor }: PlacedBlock): Content => {
    const context = { ...parent, anchor };
    return [renderAnchor(context), renderBlock(block, context), '\n'];
  };

  return groupSteps(placed).map((item) =>
    Array.isArray(item)
      ? h('details', { className: 'run' }, renderRunLine(item), '\n', item.map(render))
      : render(item),
  );
}

export function renderTurn(turn: Turn, shared: Omit<Context, 'anchor'>): Element {
  const context = { ...shared, anchor: turnAnchor(turn) };
  const { startedAt, zoneUnknown } = context.session;
  const isSameSitting = Math.abs(Date.parse(turn.at ?? '') - Date.parse(startedAt ?? '')) < longestSitting;
  const time = turn.at && renderTime(turn.at, isSameSitting ? 'time' : 'datetime', zoneUnknown);
  const title = h('h2', { className: 'visually-hidden' }, `Turn ${turn.number}`);
  const prompt = turn.prompt && h('div', { className: 'prompt' }, stack(time, renderPrompt(turn.prompt, context)));

  return h(
    'section',
    { id: idOf(context), className: 'turn' },
    stack(title, prompt && [renderAnchor(context), prompt]),
    '\n',
    renderBlocks(turn.blocks, context),
  );
}
