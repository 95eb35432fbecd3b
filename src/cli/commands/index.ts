import type { Command } from 'commander';

/** In the order of `--help`. A command imports whatever is slow to load inside its action. */
export const commands: ((program: Command) => void)[] = [];
