import { excerptOf } from '../../src/export/excerpt.ts';
import { documentOf } from '../../src/export/document/index.ts';
import { bodyOf } from '../../src/export/document/nodes.ts';
import { emptySession } from '../../src/model/session.ts';

export const link = 'https://ai.example.com/s/kiln-1/';

export const reply = (text) => ({ type: 'text', text });

export const shell = (command, output) => ({
  type: 'tool',
  name: 'Bash',
  kind: 'shell',
  subject: command.split('\n')[0],
  input: [{ type: 'command', text: command }],
  output: [{ type: 'plain', text: output }],
});

/** Each turn is its prompt, then its blocks. */
export function sessionOf(turns, fields = {}) {
  return {
    ...emptySession('kiln-1', 'stored'),
    title: 'Calibrate the kiln',
    provider: 'Claude Code',
    models: ['claude-opus-4-7'],
    startedAt: '2026-04-24T09:09:00.000Z',
    project: 'pottery',
    turns: turns.map(([text, ...blocks], index) => ({ number: index + 1, prompt: { kind: 'text', text }, blocks })),
    ...fields,
  };
}

/** A longer session starts with the same turns as a shorter one. */
export function workOf(turns, { calls = 1, output = 'ok', ...fields } = {}) {
  const turnOf = (_, index) => [
    `Question ${index + 1}`,
    { type: 'thinking', text: `Thought ${index + 1}` },
    ...Array.from({ length: calls }, (_, call) => shell('fire --cone 6', `Output ${index + 1}.${call + 1} ${output}`)),
    reply(`Answer ${index + 1}, **in bold** and [linked](https://example.com).`),
  ];
  return sessionOf(Array.from({ length: turns }, turnOf), fields);
}

export const documentFor = (session, selection) => documentOf(excerptOf(session, link, selection));

/** The text of some nodes in reading order, to compare with what a format reads back. */
export function textOfNodes(nodes) {
  const isInline = ({ type }) => /^(text|inlineCode|strong|emphasis|delete|link)$/.test(type);
  const textOf = ({ title = '', value = '', children = [] }) => title + value + textOfNodes(children);
  return nodes.map((node) => (isInline(node) ? textOf(node) : `\n${textOf(node)}\n`)).join('');
}

export const textOfDocument = (document) => textOfNodes(bodyOf(document));

/** Without spacing and the signs that formats add where they lack a kind of node. */
export const letters = (text) => text.replace(/\(continued\)|[\s☐☑↳▸]/g, '').replaceAll('＜', '<');
