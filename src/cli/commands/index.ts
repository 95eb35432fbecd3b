import type { Command } from 'commander';
import { addCommand } from './add.ts';
import { buildCommand } from './build.ts';
import { devCommand } from './dev.ts';
import { serveCommand } from './serve.ts';
import { diffCommand } from './diff.ts';
import { editCommand } from './edit.ts';
import { exportCommand } from './export.ts';
import { hideCommand } from './hide.ts';
import { findCommand } from './find.ts';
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
import { tagCommand } from './tag.ts';
import { usageCommand } from './usage.ts';
import { whyCommand } from './why.ts';

/** In the order of `--help`. A command imports whatever is slow to load inside its action. */
export const commands: ((program: Command) => void)[] = [
  buildCommand,
  devCommand,
  serveCommand,
  initCommand,
  addCommand,
  removeCommand,
  hideCommand,
  editCommand,
  listCommand,
  findCommand,
  searchCommand,
  whyCommand,
  usageCommand,
  resolveCommand,
  diffCommand,
  tagCommand,
  hookCommand,
  recordCommand,
  replayCommand,
  reviewCommand,
  exportCommand,
  pushCommand,
  mcpCommand,
];
