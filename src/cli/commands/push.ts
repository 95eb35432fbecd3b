import { type Command, Option } from 'commander';
import type { ConfluenceSettings } from '../../push/confluence/connect.ts';
import { withExportFlags } from '../flags/export.ts';
import { withExamples } from '../help.ts';
import type { PushFlags } from '../run/push.ts';

function withPushFlags(command: Command): Command {
  return withExportFlags(
    command
      .option('--dry-run', 'show the pages, blocks and requests, and send no write')
      .option('--force', 'also overwrite a page that was edited, or that Threadpress did not make'),
  ).addHelpText('after', '\nA page keeps its --detail and --max-output until you give others.');
}

export function pushCommand(program: Command): void {
  const push = program.command('push').description('create or update pages in Confluence or Notion');
  const setting = (flags: string, description: string, name: string) => new Option(flags, description).env(name);

  const confluence = push
    .command('confluence')
    .description('push with CONFLUENCE_TOKEN from the environment, and for Cloud also CONFLUENCE_EMAIL')
    .addOption(setting('--url <address>', "the Confluence site's address", 'CONFLUENCE_URL').makeOptionMandatory())
    .addOption(setting('--space <key>', "the space's key", 'CONFLUENCE_SPACE').makeOptionMandatory())
    .addOption(
      setting('--parent <page>', 'put new pages below this page or Cloud folder: its id or link', 'CONFLUENCE_PARENT'),
    )
    .option('--scoped', "the Cloud token has scopes, so go through Atlassian's gateway")
    .option('--legacy', 'for a Data Center that cannot store emoji or "]]>"');

  withPushFlags(confluence).action(async (ids: string[], flags: PushFlags & ConfluenceSettings) => {
    const { openConfluence } = await import('../../push/confluence/service.ts');
    await (await import('../run/push.ts')).runPush(ids, flags, (connection) => openConfluence(flags, connection));
  });

  const notion = push
    .command('notion')
    .description('push with NOTION_TOKEN from the environment')
    .addOption(
      setting('--parent <link>', 'a page or a database: its link or id', 'NOTION_PARENT').makeOptionMandatory(),
    );

  withPushFlags(notion).action(async (ids: string[], flags: PushFlags & { parent: string }) => {
    const { openNotion } = await import('../../push/notion/service.ts');
    await (await import('../run/push.ts')).runPush(ids, flags, (connection) => openNotion(flags.parent, connection));
  });

  const forConfluence = 'push confluence 3f2a --url https://acme.atlassian.net --space ENG';
  const forNotion = 'push notion --project shop --parent <link> --dry-run';
  withExamples(push, [forConfluence, forNotion]);
  withExamples(confluence, [forConfluence]);
  withExamples(notion, [forNotion]);
}
