import { emptySession } from '../../src/model/session.ts';

/** Where words start and end in text made of these is hard to tell. */
export const awkwardParts =
  'get|User|RW|q|qz|42| | |.|-|_|"|é|e\u0301|İ|Σ|ﬁ|缓|存|が|ー|한|й|ก|𠮷|😀|™|abcdefghijklm|\\|n'.split('|');

export const reply = (text) => ({ type: 'text', text });

export const output = (text) => ({
  type: 'tool',
  name: 'Bash',
  kind: 'shell',
  subject: 'make',
  input: [],
  output: [{ type: 'plain', text }],
});

/** Each turn is a prompt followed by its blocks. */
export function session(id, day, turns, fields = {}) {
  return {
    ...emptySession(id, 'test'),
    title: 'Untitled',
    startedAt: new Date(Date.UTC(2026, 0, day)).toISOString(),
    turns: turns.map(([text, ...blocks], index) => ({ number: index + 1, prompt: { kind: 'text', text }, blocks })),
    ...fields,
  };
}
