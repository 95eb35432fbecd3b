import type { Command } from 'commander';
import { withExamples } from '../help.ts';
import { optionsFor, type SiteFlags, withSiteFlags } from '../site.ts';

export function mcpCommand(program: Command): void {
  const command = program
    .command('mcp')
    .description('let a coding agent search and read the sessions, as an MCP server on standard input and output');

  withSiteFlags(command).action(run);
  withExamples(command, ['mcp --site ~/code/team-sessions']);
}

async function run(flags: SiteFlags): Promise<void> {
  // A wrong folder is reported now, where whoever adds the server sees it, and not to the agent at its first call.
  await optionsFor(flags);

  const { serveSessions } = await import('../mcp/server.ts');
  serveSessions(flags);
}
