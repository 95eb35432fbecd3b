import type { Prompt } from '../model/session.ts';
import { countLines } from './code/frame.ts';
import type { Context } from './context.ts';
import { renderImage } from './images.ts';
import { renderProse } from './markdown/index.ts';
import { parsePrompt } from '../markdown/prompt.ts';
import { h, stack, type HtmlContent } from './tree.ts';

function renderWords({ kind, text }: Prompt, context: Context): HtmlContent {
  if (kind === 'text') return renderProse(parsePrompt(text), context);
  if (kind === 'shell') return h('p', { className: 'typed verbatim', dataIcon: 'shell' }, text);

  const [name = ''] = text.split(/\s/, 1);
  return h('p', { className: 'typed verbatim' }, h('b', {}, name), text.slice(name.length));
}

/** A long prompt is clamped by the style sheet for as long as the fold after it stays closed. */
export function renderPrompt(prompt: Prompt, context: Context): HtmlContent {
  const isLong = prompt.text.length > 1200 || countLines(prompt.text) > 16;

  return stack(
    prompt.text && h('div', { className: isLong ? 'prose clamped' : 'prose' }, renderWords(prompt, context)),
    isLong && h('details', { className: 'unclamp' }, h('summary', {}, 'Whole prompt')),
    prompt.images?.map((image) => renderImage(image, context)),
  );
}
