import { topicOf } from '../../archive/titles.ts';
import { changedFiles, type ChangedFile } from '../../model/work/files.ts';
import type { Session, Turn } from '../../model/session.ts';
import { turnAnchor } from '../../model/walk.ts';
import { renderLineCounts } from '../tools/line.ts';
import { h, joined, stack, type Content } from '../tree.ts';

function renderEntry(turn: Turn): Content {
  const label = topicOf({ turns: [turn] }) || `Turn ${turn.number}`;
  const className = turn.prompt?.kind === 'text' ? undefined : 'typed';
  return h('li', {}, h('a', { href: `#${turnAnchor(turn)}`, className, dataNumber: turn.number }, label));
}

/** The name leads to the first edit. Where there are several, a fold lists them all. */
function renderFile(file: ChangedFile): Content {
  const { path, anchors } = file;
  const name = h('a', { href: `#${anchors[0]}`, className: 'path', title: path }, path);
  const links = anchors.map((anchor, index) =>
    h('a', { href: `#${anchor}`, title: `Edit ${index + 1}` }, `${index + 1}`),
  );

  const summary = h('summary', { ariaLabel: `${anchors.length} edits of ${path}`, title: `${anchors.length} edits` });
  const edits = anchors.length > 1 && h('details', {}, summary, h('p', {}, 'Edits ', joined(links, ' ')));
  return h('li', {}, stack(name, file.lines && renderLineCounts(file.lines), edits));
}

/** The prompts of these turns and the files that they changed. Null where there is nothing to find one's way through. */
export function renderOutline(session: Session): Content {
  const prompts = session.turns.filter((turn) => turn.prompt).map(renderEntry);
  const files = changedFiles(session).map(renderFile);
  if (prompts.length < 2 && files.length === 0) return null;

  const section = (title: string, className: string, list: string, items: Content[]) =>
    items.length > 0 && h('section', { className }, stack(h('h2', {}, title), h(list, {}, stack(items))));

  const sections = stack(section('Prompts', 'prompts', 'ol', prompts), section('Files changed', 'files', 'ul', files));

  return stack(
    h('button', { className: 'button outline-button', popoverTarget: 'outline', dataIcon: 'plan' }, 'Outline'),
    h('nav', { id: 'outline', className: 'outline', popover: 'auto', ariaLabel: 'Outline' }, sections),
  );
}
