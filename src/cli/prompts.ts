import { UserError } from '../model/errors.ts';
import { safeLine, tell } from './terminal.ts';

/** Whether a person is there to answer a question. */
export function isInteractive(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** The end of the input counts as no. */
export async function confirm(question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline');
  process.stderr.write(`${question} [y/N] `);
  const lines = createInterface({ input: process.stdin });

  for await (const answer of lines) {
    lines.close();
    return /^\s*y(es)?\s*$/i.test(answer);
  }

  tell('');
  return false;
}

export async function chooseMany<Item>(
  message: string,
  rows: { item: Item; label: string; isChosen: boolean }[],
): Promise<Item[]> {
  const { multiselect } = await import('@clack/prompts');
  const positions = await multiselect({
    message,
    options: rows.map(({ label }, value) => ({ value, label: safeLine(label) })),
    initialValues: rows.flatMap(({ isChosen }, position) => (isChosen ? position : [])),
    required: false,
    output: process.stderr,
  });

  if (!Array.isArray(positions)) throw new UserError('Cancelled. Nothing was changed.');
  return positions.flatMap((position) => rows[position]?.item ?? []);
}
