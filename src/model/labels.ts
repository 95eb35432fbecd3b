import { relativePath } from './changes.ts';
import type { Notice, Outcome, Session, ToolCall } from './session.ts';

// Far more than any line shows.
const longestSubject = 1280;

/** What the call was about, without the project's own folder. */
export function subjectOf({ subject, path, kind, input }: ToolCall, session: Pick<Session, 'cwd' | 'project'>): string {
  if (subject === path || kind === 'read' || kind === 'edit' || kind === 'write') return relativePath(subject, session);

  // A first line such as `python -c "` says little, so a command runs on into its next lines.
  const command = input.find((part) => part.type === 'command')?.text;
  const isHome = (folder: string) => relativePath(`${folder}/`, session) === '.';
  const words = (command?.startsWith(subject) ? command : subject)
    .slice(0, longestSubject)
    .replace(/^cd "?([^\s"]+)"?(?: &&|;|\n)\s*/, (change, folder: string) => (isHome(folder) ? '' : change))
    .trim()
    .replace(/\n\s*/g, ' ↵ ');

  return session.cwd && session.cwd.length > 1 ? words.replaceAll(` ${session.cwd}/`, ' ') : words;
}

/** Such as `exit 2` or `cancelled`. Nothing for a call that went well. */
export function failureOf(outcome: Outcome | undefined): string | undefined {
  if (!outcome || outcome.status === 'ok') return undefined;
  return outcome.status === 'failed' && outcome.exitCode ? `exit ${outcome.exitCode}` : outcome.status;
}

export const noticeLabels: Record<Notice['kind'], string> = {
  context: 'Added context',
  compaction: 'Conversation compacted',
  interruption: 'Interrupted',
  'command-output': 'Command output',
  rewind: 'Rewound',
  error: 'Error',
  status: 'Status',
};
