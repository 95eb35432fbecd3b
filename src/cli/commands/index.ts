import type { Command } from 'commander';
import { addCommand } from './add.ts';
import { buildCommand } from './build.ts';
import { devCommand } from './dev.ts';
import { diffCommand } from './diff.ts';
import { editCommand } from './edit.ts';
import { exportCommand } from './export.ts';
import { findCommand } from './find.ts';
import { hideCommand } from './hide.ts';
import { hookCommand } from './hook.ts';
import { initCommand } from './init.ts';
import { listCommand } from './list.ts';
import { mcpCommand } from './mcp.ts';
import { pushCommand } from './push.ts';
import { recordCommand } from './record.ts';
import { removeCommand } from './remove.ts';
import { replayCommand } from './replay.ts';
import { resolveCommand } from './resolve.ts';
import { reviewCommand } from './review.ts';
import { searchCommand } from './search.ts';
import { serveCommand } from './serve.ts';
import { setupCommand } from './setup.ts';
import { syncCommand } from './sync.ts';
import { tagCommand } from './tag.ts';
import { usageCommand } from './usage.ts';
import { whyCommand } from './why.ts';

/** As `--help` shows them, everyday tasks first. A command imports whatever is slow to load inside its action. */
export const commandGroups: Record<string, ((program: Command) => void)[]> = {
  'Find and read:': [findCommand, searchCommand, whyCommand, listCommand, resolveCommand, diffCommand, usageCommand],
  'Share your sessions:': [syncCommand, setupCommand, addCommand, editCommand, tagCommand, hideCommand, removeCommand],
  'Share outside the site:': [reviewCommand, exportCommand, pushCommand],
  'Make and serve the site:': [initCommand, devCommand, buildCommand, serveCommand],
  'Connect agents and git:': [mcpCommand, hookCommand, recordCommand, replayCommand],
};
