import { emptySession } from '../../src/model/session.ts';
import { createRedactor } from '../../src/redact/index.ts';

export const redactor = createRedactor({ patterns: [], allow: [] });

/** Random-looking letters and digits, so that no secret-shaped literal is in the repository. */
export function noise(length, seed = 0) {
  const alphabets = ['abcdefghjkmnpqrstuvwz', 'ABCDEFGHJKLMNPQRSTUVW', '234567892345678923456'];
  return Array.from({ length }, (_, index) => alphabets[index % 3][(index * index + index * 7 + seed) % 21]).join('');
}

export const toolCall = (output) => ({ type: 'tool', name: 'Bash', kind: 'shell', subject: '', input: [], output });

export function sessionOf(blocks, metadata = {}) {
  return { ...emptySession('id', 'test'), turns: [{ number: 3, prompt: null, blocks }], ...metadata };
}
