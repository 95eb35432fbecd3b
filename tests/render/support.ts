import { emptySession } from '../../src/model/session.ts';
import { compileComponent } from '../../src/render/components/container.ts';
import { renderSession } from '../../src/render/page/index.ts';

export const reply = (text) => ({ type: 'text', text });
export const plain = (text) => ({ type: 'plain', text });

export const tool = (kind, fields = {}) => ({
  type: 'tool',
  name: kind,
  kind,
  subject: '',
  input: [],
  output: [],
  ...fields,
});

export const shell = (command, output, fields = {}) =>
  tool('shell', {
    name: 'Bash',
    subject: command,
    input: [{ type: 'command', text: command }],
    output: [plain(output)],
    ...fields,
  });

export const edit = (path, diff) => tool('edit', { subject: path, path, input: [{ type: 'diff', text: diff }] });

/** Each turn is a prompt, as text or whole, followed by its blocks. */
export function sessionOf(turns, fields = {}) {
  return {
    ...emptySession('one', 'stored'),
    title: 'A session',
    turns: turns.map(([prompt, ...blocks], index) => ({
      number: index + 1,
      prompt: typeof prompt === 'string' ? { kind: 'text', text: prompt } : prompt,
      blocks,
    })),
    ...fields,
  };
}

export const numberedLines = (count, word = 'line') =>
  Array.from({ length: count }, (_, index) => `${word} number${index + 1} of the output`).join('\n');

/** Turns as the components draw them. */
export async function turnsHtml(turns) {
  const { render } = await compileComponent('Turn');
  return (await Promise.all(turns.map(render))).join('');
}

/** A session's pages, each with the HTML of its `heading` and its `transcript`. */
export async function renderPages(session, options) {
  const rendered = await renderSession(session, { base: '/', version: 'v', ...options });
  const header = await compileComponent('SessionHeader');

  for (const page of rendered.pages) {
    page.heading = await header.render({ ...page.header, session });
    page.transcript = await turnsHtml(page.turns);
  }
  return rendered;
}

export const render = (turns, fields, options) => renderPages(sessionOf(turns, fields), options);

export async function htmlOf(...blocks) {
  return (await render([[null, ...blocks]])).pages[0].transcript;
}

export function textOf(html) {
  const entities = { lt: '<', gt: '>', amp: '&', quot: '"' };
  return html.replace(/<(?:[^>"]|"[^"]*")*>/g, '').replace(/&(lt|gt|amp|quot);/g, (_, name) => entities[name]);
}
