import type { StyledRange } from '../../../render/ranges.ts';
import type { HighlightRequest } from './highlight-worker.ts';
import { wrapText } from './wrap.ts';

/** A rest is read after this much of what precedes it, since it may start inside a comment or a string. */
const longestLead = 50_000;

let worker: Worker | undefined;
let workerFailure: Promise<StyledRange[]> | undefined;

/** Colours code that the build left plain. If the worker or a grammar fails to load, it stays plain. */
export async function highlight(code: HTMLElement): Promise<void> {
  const { language } = code.dataset;
  const { highlighter, grammars } = document.documentElement.dataset;
  if (!language || !highlighter || !grammars || location.protocol === 'file:') return;
  delete code.dataset.language;

  const before = code.previousElementSibling?.textContent ?? '';
  const lead = before.length <= longestLead ? before : '';
  const request: HighlightRequest = {
    grammars,
    language,
    text: lead + code.textContent,
    diff: code.closest('.diff') !== null,
  };

  const { port1, port2 } = new MessageChannel();
  const answer = new Promise<StyledRange[]>((resolve) => (port1.onmessage = ({ data }) => resolve(data)));

  const started = (worker ??= new Worker(highlighter, { type: 'module' }));
  workerFailure ??= new Promise((resolve) => started.addEventListener('error', () => resolve([])));
  started.postMessage(request, [port2]);

  const ranges = await Promise.race([answer, workerFailure]);
  port1.close();
  wrapText(
    code,
    ranges.map((range) => ({ ...range, start: range.start - lead.length, end: range.end - lead.length })),
  );
}
