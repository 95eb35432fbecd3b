import { emptySession } from '../../src/model/session.ts';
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

export const render = (turns, fields, options) => renderSession(sessionOf(turns, fields), { base: '/', ...options });

export async function htmlOf(...blocks) {
  return (await render([[null, ...blocks]])).pages[0].transcript;
}

export function textOf(html) {
  const entities = { lt: '<', gt: '>', amp: '&', quot: '"' };
  return html.replace(/<(?:[^>"]|"[^"]*")*>/g, '').replace(/&(lt|gt|amp|quot);/g, (_, name) => entities[name]);
}
