import { shellWord } from '../model/resume.ts';
import type { Options } from '../options/schema.ts';

/** Plain POSIX sh with every path in full, since it runs in other repositories, often with an editor's short PATH. */
export function postCommitScript(options: Options, flags: { source?: string[] | undefined }): string {
  const sources = flags.source ? options.sources.flatMap(({ path }) => ['--source', path]) : [];
  const args = ['hook', 'post-commit', '--run', '--site', options.root, ...sources, '--cache', options.cache];

  return `#!/bin/sh
# Tags the agent sessions that changed the new commit's files. Made by \`threadpress hook post-commit\`.
node=${shellWord(process.execPath)}
threadpress=${shellWord(process.argv[1] ?? '')}
[ -x "$node" ] || node=node

if [ -f "$threadpress" ]; then
  "$node" "$threadpress" ${args.map(shellWord).join(' ')} </dev/null
else
  echo "threadpress: $threadpress is gone, so this commit is not tagged. Make the hook again." >&2
fi
exit 0`;
}
