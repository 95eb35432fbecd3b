import { stripColours } from './text.ts';
import type { Block, Session } from './session.ts';
import { partText, subagentOf, turnAnchor, walkBlocks } from './walk.ts';

/** A stretch of a session's text, with the place where it is shown. */
export interface Passage {
  anchor: string;
  role: 'prompt' | 'reply' | 'thinking' | 'input' | 'output' | 'notice';
  text: string;
}

/** All the text of a session in reading order, without colour codes: what a search looks through. */
export function* passagesOf(session: Pick<Session, 'turns'>): Generator<Passage> {
  for (const turn of session.turns) {
    if (turn.prompt?.text) yield { anchor: turnAnchor(turn), role: 'prompt', text: turn.prompt.text };
    if (turn.notice?.text) yield { anchor: turnAnchor(turn), role: 'notice', text: stripColours(turn.notice.text) };

    for (const { block, anchor } of walkBlocks(turn.blocks, turnAnchor(turn))) {
      for (const [role, text] of textsOf(block)) {
        if (text) yield { anchor, role, text: stripColours(text) };
      }
    }
  }
}

function* textsOf(block: Block): Generator<[Passage['role'], string | null | undefined]> {
  if (block.type === 'text') yield ['reply', block.text];
  if (block.type === 'thinking') yield ['thinking', block.text];
  if (block.type === 'notice') yield ['notice', block.text];

  if (block.type === 'tool') {
    const input = block.input.map(partText).join('\n');
    const paths = [...block.input, ...block.output].map((part) => ('path' in part ? part.path : undefined));
    const labels = new Set([
      block.kind === 'other' && block.name,
      block.description,
      block.subject,
      block.path,
      ...paths,
    ]);

    for (const label of labels) if (label && !input.includes(label)) yield ['input', label];
    yield ['input', input];
    yield ['output', block.output.map(partText).join('\n')];
  }

  yield ['input', subagentOf(block)?.name];
  yield ['input', subagentOf(block)?.prompt];
}
