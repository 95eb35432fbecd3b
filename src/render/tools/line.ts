import { failureOf, subjectOf } from '../../model/labels.ts';
import { changesOf } from '../../model/changes.ts';
import { providerOf, toolLabel } from '../../model/providers.ts';
import type { Outcome, ToolCall } from '../../model/session.ts';
import { clipped } from '../../model/text.ts';
import { countLines } from '../code/frame.ts';
import type { Context } from '../context.ts';
import { renderLineCounts } from '../page/files.ts';
import { h, type HtmlContent } from '../tree.ts';
import { pendingHtml, type PendingHtml, type ToolLine } from '../views.ts';
import { counted } from '../words.ts';

const subjectLength = 160;

export function renderFailure(outcome: Outcome | undefined, count?: number): HtmlContent {
  const failure = failureOf(outcome);
  const dataIcon = outcome?.status === 'refused' ? 'refused' : 'close';
  return (
    failure && h('span', { className: `result ${outcome?.status}`, dataIcon }, count ? `${count} ${failure}` : failure)
  );
}

/** What came of a call that did not fail, where its parts tell. */
function resultOf(call: ToolCall): HtmlContent {
  const parts = [...call.input, ...call.output];

  const changes = changesOf(call);
  const added = changes.reduce((sum, change) => sum + change.added, 0);
  const removed = changes.reduce((sum, change) => sum + change.removed, 0);
  if (added + removed > 0) return renderLineCounts({ added, removed });

  const items = parts.findLast((part) => part.type === 'checklist')?.items;
  if (items?.length) return `${items.filter(({ status }) => status === 'done').length} of ${items.length} done`;

  const steps = call.subagent?.blocks.filter((block) => block.type === 'tool').length;
  if (steps) return counted(steps, 'step');

  const file = call.kind === 'read' || call.kind === 'write' ? parts.find((part) => part.type === 'code') : undefined;
  return file?.text && counted(countLines(file.text), 'line');
}

export function renderToolLine(call: ToolCall, { session }: Context): ToolLine<PendingHtml> {
  const { name, kind, outcome } = call;
  const subject = clipped(subjectOf(call, session), subjectLength);
  const isPath = call.path !== undefined && call.subject === call.path;
  const result = resultOf(call);

  return {
    name,
    kind,
    label: clipped(toolLabel(providerOf(session.provider), call), 60) || 'Tool',
    subject,
    subjectKind: kind === 'task' || kind === 'plan' ? 'words' : isPath ? 'path' : 'code',
    status: outcome?.status,
    resultHtml: pendingHtml(
      renderFailure(outcome) ?? (result && result !== subject && h('span', { className: 'result' }, result)),
    ),
  };
}
