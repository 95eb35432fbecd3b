import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { shellWord } from '../../model/resume.ts';
import { withExamples } from '../help.ts';
import type { Deployment } from '../init/workflow.ts';
import { confirm, isInteractive } from '../prompts.ts';
import { print, shortPath, tell } from '../terminal.ts';

interface Flags {
  title: string;
  public?: boolean;
  encrypt?: boolean;
}

const pagesSetting = 'On GitHub, set Settings > Pages > Source to "GitHub Actions".';

const advice: Record<Deployment, string> = {
  private: `The workflow builds the site and deploys it nowhere. For a site on GitHub Pages that only
the team can read, run \`threadpress init --encrypt\`. Other hosts: node_modules/threadpress/docs/hosting.md.`,
  public: `The workflow deploys to GitHub Pages, where anyone can read the site.\n${pagesSetting}`,
  encrypted: `The workflow deploys the site to GitHub Pages, encrypted. Keep the repository private.\n${pagesSetting}`,
};

export function initCommand(program: Command): void {
  const command = program
    .command('init')
    .description('make a site folder: options, content/ and a GitHub Actions workflow')
    .argument('[dir]', 'the folder', '.')
    .option('--title <title>', "the site's title", 'Agent sessions')
    .option('--encrypt', 'deploy to GitHub Pages, encrypted with a generated password')
    .addOption(new Option('--public', 'deploy to GitHub Pages, where anyone can read the site').conflicts('encrypt'))
    .action(run);

  withExamples(command, ['init', 'init team-sessions --title "Acme engineering" --encrypt', 'init --public']);
}

async function run(folder: string, flags: Flags): Promise<void> {
  const [{ makeSiteFolder }, { git }] = await Promise.all([
    import('../init/site-folder.ts'),
    import('../../team/git.ts'),
  ]);
  const root = resolve(folder);
  const wanted = await chooseDeployment(root, flags);
  const { written, deployment } = await makeSiteFolder(root, flags.title, wanted);

  for (const { path, action } of written) print(`${action.padEnd(7)}  ${shortPath(join(root, path))}`);
  if (deployment) tell(`\n${advice[deployment]}`);

  if (wanted === 'encrypted') {
    const { generatePassword } = await import('../../site/encryption/password.ts');
    tell("\nThis password is shown once and saved nowhere. Put it in the team's password manager, and in a");
    tell('repository secret of this name (Settings > Secrets and variables > Actions):\n');
    print(`THREADPRESS_PASSWORD=${generatePassword()}`);
  }

  if (git(root, 'rev-parse', '--show-prefix')) {
    tell(
      '\nThis folder is inside another repository. GitHub runs only workflows at the top of one: run `git init` here.',
    );
  }

  const steps = ['npm install', 'Commit the folder, and push it to a private repository.', 'threadpress setup'];
  if (shortPath(root) !== '.') steps.unshift(`cd ${shellWord(shortPath(root))}`);
  tell(`\nNext:\n${steps.map((step) => `  ${step}`).join('\n')}`);
}

/** Undefined keeps what the site has. */
async function chooseDeployment(root: string, flags: Flags): Promise<Deployment | undefined> {
  if (flags.encrypt) return 'encrypted';
  if (flags.public) return 'public';

  const { workflowPath } = await import('../init/workflow.ts');
  if (!isInteractive() || existsSync(join(root, workflowPath))) return undefined;
  return (await confirm('Deploy the site to GitHub Pages, encrypted with a generated password?'))
    ? 'encrypted'
    : undefined;
}
