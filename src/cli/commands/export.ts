import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Command, Option } from 'commander';
import { redactionNote, SessionFailure } from '../../export/selection.ts';
import { type Target, targets } from '../../export/targets.ts';
import { messageOf, UsageError, UserError } from '../../model/errors.ts';
import { permalink } from '../../model/permalinks.ts';
import { type ExportFlags, openChosen, withExportFlags } from '../flags/export.ts';
import { withExamples } from '../help.ts';
import { startProgress } from '../progress.ts';
import { print, safeJson, safeText, tell } from '../terminal.ts';

type Flags = ExportFlags & {
  format: keyof typeof targets;
  out?: string;
  cloud?: boolean;
  legacy?: boolean;
  frontMatter?: boolean;
};

/** Confluence refuses a request a little larger than this. */
const largestConfluencePage = 4_500_000;

export function exportCommand(program: Command): void {
  const command = program
    .command('export')
    .description('write sessions as Markdown, HTML, JSON, or for Confluence or Notion')
    .addOption(new Option('--format <name>', 'what to write').choices(Object.keys(targets)).default('md'))
    .option('--out <path>', 'a file, or a folder for several sessions (default: standard output)')
    .option('--anonymous', 'leave out author, project, branch, folder, permalink and images')
    .option('--front-matter', 'Markdown: give the title as front matter, for Starlight and other site generators')
    .option('--cloud', "Confluence: name code languages as Cloud does (default: as Data Center's)")
    .addOption(
      new Option('--legacy', 'Confluence: for a Data Center that cannot store emoji or "]]>"').conflicts('cloud'),
    );

  withExportFlags(command).action(run);
  withExamples(command, [
    'export 3f2a --format md',
    'export 3f2a --format html --turns 3-7 --out cart.html',
    'export 3f2a --anonymous --detail no-output',
    'export --project shop --detail conversation --out shop/',
  ]);
}

async function run(prefixes: string[], flags: Flags): Promise<void> {
  const { out, format, frontMatter = false } = flags;
  if (frontMatter && format !== 'md') throw new UsageError('--front-matter needs --format md.');

  const isSeveral = prefixes.length !== 1;
  const { options, archive, ids } = await openChosen(prefixes, flags);
  if (ids.length > 1 && !out) throw new UsageError(`${ids.length} sessions need a folder: add --out <folder>.`);

  const { excerptOf } = await import('../../export/excerpt.ts');
  const target: Target = targets[format];
  const selection = { ...flags, maxOutput: flags.maxOutput ?? target.maxOutput };
  const edition = flags.cloud ? 'cloud' : flags.legacy ? 'legacy' : 'dataCenter';
  const isFolder = out && (isSeveral || /[/\\]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory());
  const progress = startProgress();
  let redactions = 0;

  async function exportOne(id: string, index: number): Promise<void> {
    const excerpt = excerptOf(archive.load(id), permalink(options, id), selection, archive.subfolderOf(id));
    const text = await target.write(excerpt, { edition, frontMatter, components: options.components });
    redactions += excerpt.redactions;
    progress.clear();

    if (format === 'confluence' && Buffer.byteLength(text) > largestConfluencePage) {
      tell(`${id} is too large for one Confluence page. Choose --turns, or let \`push confluence\` split it.`);
    }
    if (!out) return writeOut(text, target);

    const name = flags.anonymous ? `session-${index + 1}` : id;
    const path = isFolder ? join(out, `${name}.${target.extension}`) : out;
    if (archive.idsIn(path).length > 0)
      throw new UserError(`${path}: is a transcript of this site. Choose another --out.`);
    save(path, text);
    print(path);
  }

  for (const [index, id] of ids.entries()) {
    progress.update('Exporting', index, ids.length);
    await exportOne(id, index).catch((error) => {
      progress.clear();
      if (!(error instanceof SessionFailure)) throw error;
      tell(error.message);
      process.exitCode = 1;
    });
  }

  if (!process.exitCode) tell((ids.length > 1 ? `Exported ${ids.length} sessions. ` : '') + redactionNote(redactions));
}

function writeOut(text: string, { extension }: Target): void {
  if (extension.endsWith('json')) process.stdout.write(safeJson(text));
  else process.stdout.write(process.stdout.isTTY ? safeText(text) : text);
}

function save(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new UserError(`${path}: cannot be written (${messageOf(error)}). Choose another --out.`);
  }
}
