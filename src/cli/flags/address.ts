import { type Command, InvalidArgumentError } from 'commander';

/** The flags of a command that listens for browsers. */
export function withAddressFlags(command: Command): Command {
  return command
    .option('--host <address>', 'listen here; 0.0.0.0 opens the site to your whole network', '127.0.0.1')
    .option('--port <n>', 'listen on this port; 0 takes a free one', parsePort, 4321);
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Write a number from 0 to 65535.');
  return Number(text);
}
