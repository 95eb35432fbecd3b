import type { Command } from 'commander';
import { buildCommand } from './build.ts';

/** In the order of `--help`. A command imports whatever is slow to load inside its action. */
export const commands: ((program: Command) => void)[] = [buildCommand];
