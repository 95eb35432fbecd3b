import { type Command, InvalidArgumentError } from 'commander';
import { UsageError } from '../../model/errors.ts';
import { parseTurnRanges, type TurnRange } from '../../model/turn-ranges.ts';
import { collect, withExamples } from '../help.ts';
import { openSite, type SiteFlags, withSiteFlags } from '../site.ts';
import { print, shortPath } from '../terminal.ts';
import { printChanges, printRemains } from './remove.ts';

type Flags = SiteFlags & { text?: string[]; turns?: TurnRange[]; undo?: boolean };

export function hideCommand(program: Command): void {
  const command = program
    .command('hide')
    .description('take a text or some turns out of one session, for good')
    .argument('<id>', 'an id, or the start of one')
    .option('--text <text>', 'hide this text wherever it stands in the session (repeatable)', collect)
    .option('--turns <range>', 'hide these turns, such as 3-5, 7- or 1,4-6', parseTurns)
    .option('--undo', "undo those hides, or all of the session's");

  withSiteFlags(command).action(run);
  withExamples(command, ['hide 3f2a --text "Project Bluebird"', 'hide 3f2a --turns 3-5', 'hide 3f2a --undo']);
}

function parseTurns(text: string, earlier: TurnRange[] = []): TurnRange[] {
  // Turn 0 is the note above a transcript.
  const ranges: TurnRange[] | null = text === '0' ? [[0, 0]] : parseTurnRanges(text);
  if (!ranges) throw new InvalidArgumentError('Write turns such as 3-5, 7- or 1,4-6.');
  return [...earlier, ...ranges];
}

async function run(prefix: string, { text: texts, turns: ranges, undo, ...flags }: Flags): Promise<void> {
  if (!texts && !ranges && !undo) throw new UsageError('Name what to hide with --text or --turns.');
  if (texts?.some((text) => !text.trim())) throw new UsageError('The text to hide is empty.');

  const { hidePart, undoHides } = await import('../../team/hide.ts');
  const site = await openSite(flags);
  const id = site.archive.resolve(prefix);
  const turns = ranges && ((number: number) => ranges.some(([first, last]) => first <= number && number <= last));

  if (undo) {
    await undoHides(site, id, { texts, turns });
    return print(
      `That part of ${id} is no longer hidden. If the session is stored, add it again to bring the text back.`,
    );
  }

  const result = await hidePart(site, id, { texts, turns });
  const parts = [result.turns.length > 0 && `turn ${result.turns.join(', ')}`, texts && 'the text'].filter(Boolean);
  print(`Hid ${parts.join(' and ')} in ${id}`);
  printChanges(result.changes);

  printRemains(site.options, result.transcripts, [
    ...result.otherSessions.map((other) => `session ${other}: hide it there too, or add it to redact.patterns`),
    ...result.revealingPaths.map((path) => `the path ${shortPath(path)}: move the file`),
  ]);
}
