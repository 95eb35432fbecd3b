import type { Command } from 'commander';
import { UserError } from '../../model/errors.ts';
import { resumeCommand } from '../../model/resume.ts';
import type { ReplayFlags } from '../agents/replay.ts';
import { withExamples } from '../help.ts';
import { openSite, type SiteFlags, withSiteFlags } from '../site.ts';
import { print, safeLine, tell } from '../terminal.ts';

export function replayCommand(program: Command): void {
  const command = program
    .command('replay')
    .description('run a one-shot session again, or print the command that resumes a session')
    .argument('<id>', 'an id, or the start of one')
    .option('-y, --yes', 'run it without asking')
    .option('--cwd <dir>', 'run it here, in place of the recorded folder');

  withSiteFlags(command).action(run);
  withExamples(command, ['replay csm_20260424', 'replay csm_20260424 --cwd ~/code/shop --yes']);
}

async function run(prefix: string, flags: SiteFlags & ReplayFlags): Promise<void> {
  const { archive } = await openSite(flags);
  const session = archive.load(archive.resolve(prefix));

  if (session.command) {
    const { replayCommand } = await import('../agents/replay.ts');
    process.exitCode = await replayCommand(session.command, session, flags);
    return;
  }

  const resume = resumeCommand(session);
  if (!resume) throw new UserError(`${session.id} has no recorded command, and no command is known to resume it.`);

  tell(safeLine(`Resume it on the machine where it ran${session.cwd ? `, in ${session.cwd}` : ''}:`));
  print(resume);
}
