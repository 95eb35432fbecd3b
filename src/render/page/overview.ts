import { leadingPrompt } from '../../archive/titles.ts';
import { excerpt } from '../../markdown/plain-text.ts';
import { subjectOf } from '../../model/labels.ts';
import { type ChangedFile, mostChangedFirst } from '../../model/work/files.ts';
import { emphasisOf } from '../../model/families.ts';
import { lastReply, turnAnchor, walkSession } from '../../model/walk.ts';
import type { Session } from '../../model/session.ts';
import { clipped, headOf } from '../../model/text.ts';
import { renderListing } from '../code/frame.ts';
import { fenceListing } from '../code/listings.ts';
import type { AddressOf, Context } from '../context.ts';
import { renderProse } from '../markdown/index.ts';
import { openingOf } from '../../markdown/opening.ts';
import { parseMarkdown } from '../../markdown/parse.ts';
import { labelOf } from '../../markdown/tree.ts';
import { renderFailure } from '../tools/line.ts';
import { h, joined, stack, type HtmlContent } from '../tree.ts';
import { counted } from '../words.ts';
import { renderFileSize, renderFileStatus } from './files.ts';

const shown = { files: 4, commands: 2, codeLines: 10, characters: 320 };

type Row = [label: string, content: HtmlContent];
type Link = (anchor: string, ...content: HtmlContent[]) => HtmlContent;

function askedRow(session: Session, link: Link): Row {
  const prompt = leadingPrompt(session);
  const turn = session.turns.find((candidate) => candidate.prompt === prompt);

  const words = excerpt(prompt?.text ?? '', shown.characters);

  // The first prompt stands right below and the title right above, so neither needs repeating.
  const isBuried = turn && turn !== session.turns[0] && words !== session.title;
  return ['Asked', isBuried && words && link(turnAnchor(turn), words)];
}

/** A file's name, after the nearest folder that tells it from the others of that name. */
function shortName(path: string, among: string[]): string {
  const upwards = (path: string) => path.split(/[\\/]/).filter(Boolean).reverse();
  const own = upwards(path);
  const depth = Math.max(...among.map(upwards).map((other) => own.findIndex((part, at) => part !== other[at])));

  const parts = [depth > 0 && own[depth], depth > 1 && '…', own[0] ?? path];
  return parts.flatMap((part) => (part ? clipped(part, 60) : [])).join('/');
}

function changedRow(files: ChangedFile[], link: Link): Row {
  const most = files.toSorted(mostChangedFirst).slice(0, shown.files);
  const paths = most.map(({ path }) => path);

  const items = most.map((file) => {
    const name = link(file.anchors[0] ?? '', h('code', {}, shortName(file.path, paths)));
    return h('li', { title: file.path }, joined([name, renderFileStatus(file), renderFileSize(file)], ' '));
  });

  const more = files.length - items.length;
  const others =
    more > 0 && h('li', { className: 'others' }, h('a', { href: '#changes' }, `and ${counted(more, 'more file')}`));
  return ['Changed', items.length > 0 && h('ul', { className: 'inline' }, stack(items, others))];
}

function ranRow(session: Session, link: Link): Row {
  const commands = [...walkSession(session)].flatMap(({ block, anchor }) =>
    block.type === 'tool' && block.kind === 'shell' && block.subject ? { block, anchor } : [],
  );

  const items = commands.slice(-shown.commands).map(({ block, anchor }) => {
    const command = link(anchor, h('code', {}, clipped(subjectOf(block, session), 120)));
    return h('li', {}, joined([command, renderFailure(block.outcome)], ' '));
  });
  return ['Last ran', items.length > 0 && h('ul', { className: 'commands' }, stack(items))];
}

/** The first code of a reply that does not itself start with it. */
function codeRow(reply: string, context: Context): Row {
  const nodes = parseMarkdown(reply);
  const code = nodes.find((node) => node.type === 'code');
  if (!code || code === nodes[0]) return ['Code', null];

  const lines = headOf(code.value, 2000).split('\n');
  const head = lines.slice(0, shown.codeLines).join('\n');
  const listing = fenceListing(head === code.value ? head : `${head}\n…`, labelOf(code));
  return ['Code', renderListing({ ...listing, caption: undefined }, context)];
}

/** What was asked and what came of it. The model's family says whether the work or the explanation comes first. */
export function renderOverview(
  session: Session,
  files: ChangedFile[],
  context: Context,
  addressOf: AddressOf,
): HtmlContent {
  const link: Link = (anchor, ...content) => h('a', { href: addressOf(anchor) }, content);
  const emphasis = emphasisOf(session);
  const conclusion = lastReply(session);

  const work = [changedRow(files, link), ranRow(session, link)];
  if (emphasis === 'code' && conclusion && !work.some(([, content]) => content)) {
    work.push(codeRow(conclusion.text, context));
  }

  // A session that is one question and its answer is its own summary.
  const isBrief = session.turns.length === 1 && (session.turns[0]?.blocks.length ?? 0) <= 2;
  const outcome: Row = [
    'Outcome',
    conclusion &&
      !isBrief && [
        h('div', { className: 'prose' }, renderProse(openingOf(conclusion.text), context)),
        '\n',
        link(conclusion.anchor, 'Go to this reply'),
      ],
  ];

  const rows = [askedRow(session, link), ...(emphasis === 'code' ? [...work, outcome] : [outcome, ...work])]
    .filter(([, content]) => content)
    .map(([label, content]) => [h('dt', {}, label), h('dd', {}, content)]);

  const title = h('h2', { className: 'visually-hidden' }, 'At a glance');
  return (
    rows.length > 0 && h('section', { className: 'glance', dataEmphasis: emphasis }, title, h('dl', {}, stack(rows)))
  );
}
