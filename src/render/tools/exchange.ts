// Calls that are addressed to the person: a question with its answer, and a plan that is put up for approval.
import type { Element } from 'hast';
import type { Field, ToolCall, ToolPart } from '../../model/session.ts';
import type { Context } from '../context.ts';
import { h, stack, type Attributes, type HtmlContent } from '../tree.ts';
import { renderFailure } from './line.ts';
import { renderPart } from './parts.ts';

type Question = Extract<ToolPart, { type: 'question' }>;

export const isExchange = ({ kind, subagent }: ToolCall) => (kind === 'question' || kind === 'approval') && !subagent;

function renderAnswer(label: string, text: string): HtmlContent {
  return text.trim() && h('p', { className: 'answer verbatim' }, h('b', {}, label), ' ', text.trim());
}

function renderQuestion({ text, options }: Question, answer: Field | undefined): HtmlContent {
  // Where several options may be chosen, the answer lists them with commas.
  const chosen = `, ${answer?.value.trim()}, `;

  const items = options.map((option) => {
    const className = answer && chosen.includes(`, ${option.text}, `) ? 'chosen' : undefined;
    return h('li', { className }, h('b', {}, option.text), option.description && [' ', option.description]);
  });

  return h(
    'div',
    { className: 'question' },
    stack(
      h('p', { className: 'verbatim' }, text),
      items.length > 0 && h('ul', {}, stack(items)),
      answer && renderAnswer('Answer', answer.value),
    ),
  );
}

function renderVerdict({ kind, outcome }: ToolCall): HtmlContent {
  if (kind === 'approval' && outcome?.status === 'ok') {
    return h('span', { className: 'result added', dataIcon: 'check' }, 'Approved');
  }

  return kind === 'approval' && outcome?.status === 'refused'
    ? h('span', { className: 'result refused', dataIcon: 'refused' }, 'Not approved')
    : renderFailure(outcome);
}

export function renderExchange(call: ToolCall, own: Attributes, context: Context): Element {
  const isQuestion = call.kind === 'question';
  const answers = new Set(call.output.flatMap((part) => (isQuestion && part.type === 'fields' ? part.fields : [])));

  const input = call.input.map((part) => {
    if (part.type !== 'question') return renderPart(part, call, context);

    const answer = answers.values().find(({ name }) => name === part.text);
    if (answer) answers.delete(answer);
    return renderQuestion(part, answer);
  });

  const output = call.output.map((part) => {
    if (isQuestion && part.type === 'fields') return null;
    return part.type === 'plain' && part.text.length < 5000
      ? renderAnswer(isQuestion ? 'Answer' : 'Response', part.text)
      : renderPart(part, call, context);
  });

  const label = h('b', {}, isQuestion ? 'Question' : 'Plan for approval');
  return h(
    'div',
    { ...own, className: 'exchange', dataToolName: call.name },
    stack(
      h('p', { className: 'heading', dataIcon: call.kind }, label, ' ', renderVerdict(call)),
      input.some(Boolean) ? input : call.subject && h('p', {}, call.subject),
      [...answers].map(({ name, value }) => renderAnswer(name, value)),
      output,
    ),
  );
}
