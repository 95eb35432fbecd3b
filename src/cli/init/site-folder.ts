import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isObject, parseJson } from '../../formats/json-lines.ts';
import { UserError } from '../../model/errors.ts';
import { optionsFileName } from '../../options/load.ts';
import { dependencyFor } from './dependency.ts';
import { workflowPath, workflows } from './workflow.ts';

export interface InitFlags {
  title: string;
  public?: boolean;
}

export interface Written {
  path: string;
  action: 'created' | 'updated' | 'kept';
}

/** Gives a file's new text from its present text, if it has any. */
type Edit = (present: string | undefined) => string | Promise<string>;

const optionsFile = (title: string) => `// Every option is described in node_modules/threadpress/docs/options.md.
export default {
  title: ${JSON.stringify(title)},

  // Where the site is served. Permalinks in the terminal, the feed and exports start with it.
  // siteUrl: "https://ai.example.com/",

  // What is left out here is also left out of what \`threadpress add\` stores.
  // publish: { thinking: false, toolOutput: false },
  // exclude: { projects: ["payroll"] },
  // redact: { patterns: [/ACME-\\d{8}/] },
};
`;

// Anchored, because content/.threadpress/ holds tags and retractions, which must be committed.
const ignored = ['/node_modules/', '/dist/', '/.threadpress/', '!/vendor/*.tgz'];

/** Makes the files of a site, and adds to those that are there without losing anything. */
export async function makeSiteFolder(root: string, flags: InitFlags): Promise<Written[]> {
  const workflow = flags.public ? workflows.public : workflows.private;

  const edits: Record<string, Edit> = {
    'package.json': (present) => withThreadpress(present ?? '{ "private": true }', root),
    [optionsFileName]: (present) => present ?? optionsFile(flags.title),
    'content/.gitkeep': (present) => present ?? '',
    '.gitignore': (present) => withLines(present ?? '', ignored),
    [workflowPath]: (present) => (!present || present.replaceAll('\r', '') === workflows.private ? workflow : present),
  };

  const written: Written[] = [];
  for (const [path, edit] of Object.entries(edits)) {
    const file = join(root, path);
    const present = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
    const text = await edit(present);

    mkdirSync(dirname(file), { recursive: true });
    if (text !== present) writeFileSync(file, text);
    written.push({ path, action: text === present ? 'kept' : present === undefined ? 'created' : 'updated' });
  }
  return written;
}

export function deploysToPages(root: string): boolean {
  return readFileSync(join(root, workflowPath), 'utf8').includes('actions/deploy-pages');
}

function withLines(text: string, lines: string[]): string {
  const present = new Set(text.split('\n').map((line) => line.trim()));
  const missing = lines.filter((line) => !present.has(line)).map((line) => `${line}\n`);
  return missing.length === 0 ? text : (text.endsWith('\n') || !text ? text : `${text}\n`) + missing.join('');
}

async function withThreadpress(text: string, root: string): Promise<string> {
  const manifest = parseJson(text.trim());
  if (!isObject(manifest)) throw new UserError(`${join(root, 'package.json')}: is not a JSON object. Mend it first.`);

  const section = (name: string) => (isObject(manifest[name]) ? manifest[name] : {});
  const home = 'threadpress' in section('devDependencies') ? 'devDependencies' : 'dependencies';
  const declared = section(home).threadpress;

  const next = {
    ...manifest,
    scripts: { build: 'threadpress build', dev: 'threadpress dev', serve: 'threadpress serve', ...section('scripts') },
    [home]: { ...section(home), threadpress: await dependencyFor(root, declared ? String(declared) : undefined) },
  };
  return JSON.stringify(next) === JSON.stringify(manifest) ? text : `${JSON.stringify(next, null, 2)}\n`;
}
