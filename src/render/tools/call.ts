import type { ToolCall } from '../../model/session.ts';
import { partText } from '../../model/walk.ts';
import type { Context } from '../context.ts';
import { h, joined, stack, type Content } from '../tree.ts';
import { renderToolLine } from './line.ts';
import { renderPart } from './parts.ts';

/** The tool's recorded name, and whatever is known of the call that neither its line nor its input shows. */
function renderAbout(call: ToolCall, shown: string): Content {
  const input = call.input.map(partText).join('\n');
  const isNew = (text: string) => text !== shown && !input.includes(text);
  const names = [...new Set([call.subject, call.path ?? ''])].filter(isNew);

  const notes = [
    call.description && isNew(call.description) && call.description,
    names.map((name) => h('code', {}, name)),
    call.outcome?.exitCode === 0 && 'exit 0',
  ];
  return h('p', { className: 'about' }, joined([h('b', {}, call.name), notes], ' · '));
}

/** What a call's fold holds. `work` is its subagent's, which stands between what was asked and what came back. */
export function renderCall(call: ToolCall, context: Context, work: () => Content): Content {
  const { line, shown } = renderToolLine(call, context);
  const parts = (side: 'input' | 'output') => call[side].map((part) => renderPart(part, call, context));

  return stack(
    line,
    h('div', { className: 'panel' }, stack(renderAbout(call, shown), parts('input'), work(), parts('output'))),
  );
}
