import { changedFiles } from '../../model/work/files.ts';
import { folderOf } from '../../model/work/paths.ts';
import type { Emphasis } from '../../model/families.ts';
import { lastReply } from '../../model/walk.ts';
import type { Session } from '../../model/session.ts';
import { oneLine, printable } from '../../model/text.ts';
import { openingOf } from '../../markdown/opening.ts';
import { counted } from '../../render/words.ts';
import type { Excerpt } from '../excerpt.ts';
import { bullets, type DocumentBlock, heading, inlineCode, italic, line, quoted } from './nodes.ts';
import { fromMarkdown, simplified } from './prose.ts';

const mostFiles = 30;
const longestCode = 2000;

function sections(emphasis: Emphasis, code: DocumentBlock[], explanation: DocumentBlock[]): DocumentBlock[] {
  return emphasis === 'code' ? [...code, ...explanation] : [...explanation, ...code];
}

function section(depth: 2 | 3, title: string, blocks: DocumentBlock[]): DocumentBlock[] {
  return blocks.length === 0 ? [] : [heading(depth, title), ...blocks];
}

/** The one reply of a one-shot session, turned round if it does not already start with what its family leads with. */
export function arrangedReply(reply: DocumentBlock[], emphasis: Emphasis): DocumentBlock[] {
  const code = reply.filter((block) => block.type === 'code');
  const leadsWith = reply[0]?.type === 'code' ? 'code' : 'explanation';
  if (leadsWith === emphasis || code.length === 0 || code.length === reply.length) return reply;

  // A line marks the place that each block had, as the text around it may point at it.
  const names = new Map<DocumentBlock, string>(code.map((block, index) => [block, `Code block ${index + 1}`]));
  const nameOf = (block: DocumentBlock) =>
    code.length > 1 ? names.get(block) : `The code ${emphasis === 'code' ? 'above' : 'below'}`;
  const pointer = (block: DocumentBlock) => line(italic(`(${nameOf(block)})`));

  const numbered = code.flatMap((block) => (code.length > 1 ? [pointer(block), block] : [block]));
  const explanation = reply.map((block) => (block.type === 'code' ? pointer(block) : block));
  return sections(emphasis, section(3, 'Code', numbered), section(3, 'Explanation', explanation));
}

/** What came of a longer session, ahead of its turns. */
export function summaryOf({ session, subfolder }: Excerpt, emphasis: Emphasis): DocumentBlock[] {
  const reply = printable(lastReply(session)?.text ?? '');
  const isBriefCode = (block: DocumentBlock) => block.type === 'code' && block.value.length <= longestCode;
  const code = emphasis === 'code' ? fromMarkdown(reply).filter(isBriefCode) : [];

  return sections(
    emphasis,
    [...section(2, 'Files changed', fileList(session, subfolder)), ...section(2, 'Code', code.slice(0, 1))],
    section(2, 'From the last reply', quoted(simplified(openingOf(reply)))),
  );
}

function fileList(session: Session, subfolder: string | undefined): DocumentBlock[] {
  const files = changedFiles(session, { folder: folderOf(session), subfolder });
  const lines = files
    .slice(0, mostFiles)
    .map(({ path, lines }) => line(inlineCode(oneLine(path)), lines ? ` +${lines.added} −${lines.removed}` : ''));

  const more = files.length - mostFiles;
  return bullets(more > 0 ? [...lines, line(`and ${counted(more, 'more file')}, in the turns below`)] : lines);
}
