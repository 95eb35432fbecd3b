// The Changes view. Browsers draw it from the Export menu's data, so it costs a build neither time nor files.
import { totalLines } from '../../model/changes.ts';
import type { Session, Turn } from '../../model/session.ts';
import { clipped, headOf } from '../../model/text.ts';
import { turnAnchor } from '../../model/walk.ts';
import { type ChangedFile, changedFiles } from '../../model/work/files.ts';
import { joinEdits, type JoinedEdits } from '../../model/work/joined-diff.ts';
import { isInProject, type Workspace } from '../../model/work/paths.ts';
import { countLines, renderListing } from '../code/frame.ts';
import { diffListing, sourceListing } from '../code/listings.ts';
import type { Context } from '../context.ts';
import { languageOf } from '../highlight/languages.ts';
import { h, joined, stack, type HtmlContent } from '../tree.ts';
import { counted } from '../words.ts';
import { inPathOrder, renderFileSize, renderFileStatus, renderLineCounts } from './files.ts';

/** Past these, a file's diff and a diff's list of prompts start folded. */
const unfolded = { lines: 500, prompts: 3 };
const promptLength = 200;

/** For each turn's number, the turn whose prompt it answers. A turn that a notice opened answers an earlier one. */
function askingTurns({ turns }: Session): Map<number, Turn> {
  let asking: Turn | undefined;
  return new Map(turns.map((turn) => [turn.number, (asking = turn.prompt || !asking ? turn : asking)]));
}

/** A row for each prompt behind some edits, with a link to each edit. */
function renderOrigins(anchors: string[], numbers: Map<string, number>, asking: Map<number, Turn>): HtmlContent {
  const byTurn = Map.groupBy(anchors, (anchor) => asking.get(parseInt(anchor.slice(1))));

  const rows = [...byTurn].map(([turn, edits]) => {
    const words = clipped(headOf(turn?.prompt?.text ?? '', promptLength * 4).replace(/\s+/g, ' '), promptLength);
    const prompt = turn && h('a', { href: `#${turnAnchor(turn)}` }, h('b', {}, `Turn ${turn.number}`), ' ', words);
    const links = edits.map((anchor) =>
      h('a', { href: `#${anchor}`, ariaLabel: `Edit ${numbers.get(anchor)}` }, `${numbers.get(anchor)}`),
    );

    return h('li', {}, prompt, ' ', h('span', {}, edits.length > 1 ? 'Edits ' : 'Edit ', joined(links, ' ')));
  });

  const list = h('ul', { className: 'origins' }, stack(rows));
  if (rows.length <= unfolded.prompts) return list;
  return h('details', {}, h('summary', {}, `${anchors.length} edits for ${rows.length} prompts`), list);
}

function renderEffect({ diff, content, anchors }: JoinedEdits, file: ChangedFile, context: Context): HtmlContent {
  if (diff) return renderListing(diffListing(diff, file.path), context);

  if (content) {
    const caption = 'Replaced with this text. The log does not hold the earlier one.';
    return renderListing({ ...sourceListing(content, languageOf(file.path), 1), caption }, context);
  }

  const edits = anchors.length > 1 ? 'these edits' : 'this edit';
  const isOnlyMoved = diff === '' && (file.movedFrom || file.movedTo);
  const remark = diff === null ? `The log does not hold the lines of ${edits}.` : 'No lines differ in the end.';
  return !isOnlyMoved && h('p', { className: 'remark' }, remark);
}

interface FileDiffs {
  file: ChangedFile;
  diffs: JoinedEdits[];
  lines: ChangedFile['lines'];
}

function renderFile({ file, diffs, lines }: FileDiffs, asking: Map<number, Turn>, context: Context): HtmlContent {
  const { path, status, movedFrom, movedTo } = file;
  const numbers = new Map(file.anchors.map((anchor, index) => [anchor, index + 1]));
  const length = diffs.reduce((sum, { diff, content }) => sum + countLines(diff ?? content ?? ''), 0);
  const move = (movedFrom && `Moved from ${movedFrom}`) || (movedTo && `Moved to ${movedTo}`);

  const size = h('span', { className: 'result' }, renderFileSize({ ...file, lines }));
  const name = h('code', { className: 'subject path', title: path }, path);
  const body = diffs.map((joined) => [
    renderOrigins(joined.anchors, numbers, asking),
    renderEffect(joined, file, context),
  ]);

  return h(
    'details',
    { id: `changes:${path}`, className: 'changed-file', open: status !== 'deleted' && length <= unfolded.lines },
    h('summary', {}, joined([name, renderFileStatus(file), size], ' ')),
    stack(move && h('p', { className: 'remark' }, move), body),
  );
}

function renderTotals(files: FileDiffs[]): HtmlContent {
  const kinds = (['created', 'edited', 'deleted'] as const).flatMap((status) => {
    const { length } = files.filter(({ file }) => file.status === status);
    return length > 0 ? `${length} ${status}` : [];
  });

  const total = totalLines(files.map(({ lines }) => lines));
  const unknown = files.filter(({ lines }) => !lines).length;
  const size = total ? renderLineCounts(total) : `line counts are unknown for ${counted(unknown, 'file')}`;
  const facts = [kinds.join(', '), total && total.added + total.removed === 0 ? null : h('span', {}, size)];

  return h('header', {}, h('h2', {}, `${counted(files.length, 'file')} changed`), h('p', {}, joined(facts, ' · ')));
}

/** Every file of the session, with its edits joined into as few diffs as the log allows. */
export function renderChanges(session: Session, workspace: Workspace): HtmlContent {
  const surface = { ids: false, address: '', imageAddress: () => '' };
  const context: Context = { session, surface, pendingCode: [], anchor: '' };
  const asking = askingTurns(session);

  const files = inPathOrder(changedFiles(session, workspace)).map((file) => {
    const diffs = joinEdits(file);
    return { file, diffs, lines: totalLines(diffs.map(({ lines }) => lines)) };
  });

  const firstOutside = files.find(({ file }) => !isInProject(file.path));
  const sections = files.map((diffs) => [
    workspace.folder && diffs === firstOutside && h('h3', {}, 'Outside the project'),
    renderFile(diffs, asking, context),
  ]);

  for (const { code, language } of context.pendingCode) code.properties.dataLanguage = language;
  return stack(renderTotals(files), sections);
}
