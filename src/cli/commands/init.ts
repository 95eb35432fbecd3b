import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../model/errors.ts';
import { shellWord } from '../../model/resume.ts';
import { withExamples } from '../help.ts';
import type { InitFlags } from '../init/site-folder.ts';
import { print, shortPath, tell } from '../terminal.ts';

export function initCommand(program: Command): void {
  const command = program
    .command('init')
    .description('make a site folder: options, content/ and a GitHub Actions workflow')
    .argument('[dir]', 'the folder', '.')
    .option('--title <title>', "the site's title", 'Agent sessions')
    .option('--public', 'deploy to GitHub Pages, where anyone can read the site')
    .action(run);

  withExamples(command, ['init', 'init team-sessions --title "Acme engineering"', 'init --public']);
}

async function run(folder: string, flags: InitFlags): Promise<void> {
  const [{ deploysToPages, makeSiteFolder }, { git }] = await Promise.all([
    import('../init/site-folder.ts'),
    import('../../team/git.ts'),
  ]);
  const root = resolve(folder);

  for (const { path, action } of await makeSiteFolder(root, flags)) {
    print(`${action.padEnd(7)}  ${shortPath(join(root, path))}`);
  }

  if (deploysToPages(root)) {
    tell('\nThe workflow deploys to GitHub Pages, where anyone can read the site.');
    tell('On GitHub, set Settings > Pages > Source to "GitHub Actions".');
  } else if (flags.public)
    throw new UserError('The workflow was edited, so it was kept. Delete it and run this again.');
  else tell('\nThe workflow builds the site and deploys it nowhere. See node_modules/threadpress/docs/hosting.md.');

  if (git(root, 'rev-parse', '--show-prefix')) {
    tell(
      'This folder is inside another repository, and GitHub runs only workflows at the top of one: run `git init` here.',
    );
  }

  const steps = ['npm install', 'npx --no-install threadpress add ~/.claude/projects --dry-run', 'npm run dev'];
  if (shortPath(root) !== '.') steps.unshift(`cd ${shellWord(shortPath(root))}`);
  tell(`\nNext:\n${steps.map((step) => `  ${step}`).join('\n')}`);
}
