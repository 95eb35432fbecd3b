import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { Project } from '../../team/sync/choice.ts';
import { collect, withExamples } from '../help.ts';
import { startProgress } from '../progress.ts';
import { chooseMany, confirm, isInteractive } from '../prompts.ts';
import { optionsFor, type SiteFlags, siteOption } from '../site.ts';
import { print, safeLine, tell } from '../terminal.ts';

interface Flags extends Pick<SiteFlags, 'site' | 'source'> {
  project?: string[];
  exclude?: string[];
  redact?: string[];
  yes?: boolean;
  schedule: boolean;
  undo?: boolean;
}

export function setupCommand(program: Command): void {
  const command = program
    .command('setup')
    .description('choose which of your projects to share, and schedule sync')
    .option('--project <name>', 'share this project, in place of an earlier choice (repeatable)', collect)
    .option('--exclude <pattern>', 'never share a session that holds this text or /pattern/ (repeatable)', collect)
    .option('--redact <pattern>', 'remove this text or /pattern/ from your sessions (repeatable)', collect)
    .option('--source <path>', 'look for logs here too (repeatable)', collect)
    .option('--yes', 'ask nothing, and agree to the schedule')
    .option('--no-schedule', 'do not schedule sync')
    .addOption(new Option('--undo', 'take the schedule away').conflicts(['project', 'exclude', 'redact', 'source']))
    .addOption(siteOption())
    .action(run);

  withExamples(command, [
    'setup',
    'setup --project shop --yes',
    'setup --exclude Globex --redact "/CASE-\\d+/"',
    'setup --undo',
  ]);
}

async function run(flags: Flags): Promise<void> {
  const [{ findSite }, setup] = await Promise.all([
    import('../../options/load.ts'),
    import('../../team/sync/setup.ts'),
  ]);
  if (flags.undo)
    return tell(setup.stopSchedule(findSite(flags.site)) ? 'Sync is no longer scheduled.' : 'No sync was scheduled.');

  const options = await optionsFor({ site: flags.site });
  const progress = startProgress();
  const additions = { ...flags, sources: flags.source?.map((path) => resolve(path)) };
  const survey = await setup
    .surveyLogs(options, additions, (done, total) => progress.update('Reading your logs', done, total))
    .finally(progress.clear);

  const mayAsk = isInteractive() && !flags.yes;
  let { settings } = survey;

  if (flags.project) settings = setup.chooseByName(survey, flags.project);
  else if (mayAsk && survey.projects.length > 0) {
    const rows = survey.projects.map((item) => ({
      item,
      label: describe(item),
      isChosen: setup.isShared(item, survey.projects, settings),
    }));
    settings = setup.choose(survey, await chooseMany('Which projects do you share with this site?', rows));
  }

  if (flags.project || !mayAsk) {
    for (const project of survey.projects) {
      print(
        safeLine(`${setup.isShared(project, survey.projects, settings) ? 'shared ' : 'private'}  ${describe(project)}`),
      );
    }
  }
  if (survey.projects.length === 0) tell("No agent's logs were found. Name a folder of them with --source.");
  for (const { name, folders } of settings.projects) {
    const isFound = survey.projects.some((project) => project.name === name);
    if (!isFound && folders.length === 0)
      tell(`No session is of the project ${name} yet. Its sessions will be shared when there are some.`);
  }

  const wantsSchedule =
    flags.schedule && (flags.yes || (mayAsk && (await confirm('Run `threadpress sync` every hour?'))));
  tell(`Your choice is in ${await setup.saveSettings(settings)}, outside the repository.`);
  if (wantsSchedule)
    tell(
      `Sync will run every hour, through ${setup.startSchedule(options.root)}. \`threadpress setup --undo\` stops that.`,
    );

  if (settings.projects.length === 0) tell('No project is shared. Choose one with --project.');
  else {
    const wait = `A session goes to the branch ${settings.branch} once it has been idle for ${settings.idleHours} hours.`;
    tell(`${wait} \`threadpress sync --dry-run\` shows what would go.`);
  }
}

function describe({ name, folder, sessions }: Project): string {
  const agents = [...new Set(sessions.flatMap(({ provider }) => provider ?? []))].sort();
  const count = `${sessions.length} ${sessions.length === 1 ? 'session' : 'sessions'}`;
  return `${name}: ${[count, ...agents].join(', ')}${folder ? `, in ${folder}` : ''}`;
}
