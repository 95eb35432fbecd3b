import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeAtomically } from '../../cache/files.ts';
import { isObject, parseJson } from '../../formats/json-lines.ts';
import { UserError } from '../../model/errors.ts';
import { optionsFileName } from '../../options/load.ts';
import { dependencyFor } from './dependency.ts';
import { type Deployment, deploymentOf, workflowPath, workflows } from './workflow.ts';

export interface SiteFolder {
  written: Written[];
  /** Undefined where the workflow is the team's own. */
  deployment: Deployment | undefined;
}

interface Written {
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
export async function makeSiteFolder(root: string, title: string, wanted?: Deployment): Promise<SiteFolder> {
  const workflow = readIfPresent(join(root, workflowPath));
  const current = workflow === undefined ? 'private' : deploymentOf(workflow);
  if (wanted && !current) throw new UserError('The workflow was edited, so it is kept. Delete it and run this again.');
  const deployment = wanted ?? current;

  const edits: Record<string, Edit> = {
    [optionsFileName]: (text = optionsFile(title)) => (wanted === 'encrypted' ? withEncryption(text, root) : text),
    'package.json': (text = '{ "private": true }') => withThreadpress(text, root),
    'content/.gitkeep': (text = '') => text,
    '.gitignore': (text = '') => withLines(text, ignored),
    [workflowPath]: (text = '') => (deployment ? workflows[deployment] : text),
  };

  const written: Written[] = [];
  for (const [path, edit] of Object.entries(edits)) {
    const file = join(root, path);
    const present = readIfPresent(file);
    const text = await edit(present);

    if (text !== present) writeAtomically(file, text);
    written.push({ path, action: text === present ? 'kept' : present === undefined ? 'created' : 'updated' });
  }
  return { written, deployment };
}

function readIfPresent(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

function withEncryption(options: string, root: string): string {
  if (/^\s*encrypt: true\b/m.test(options)) return options;

  const opening = /^export default \{/m;
  if (opening.test(options) && !/\bencrypt\s*:/.test(options))
    return options.replace(opening, `$&\n  encrypt: true,\n  encryptionSalt: "${randomUUID()}", // Not a secret.\n`);
  throw new UserError(
    `${join(root, optionsFileName)}: set \`encrypt: true\` on a line of its own, and run this again.`,
  );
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
    name: packageNameOf(root),
    ...manifest,
    scripts: { build: 'threadpress build', dev: 'threadpress dev', serve: 'threadpress serve', ...section('scripts') },
    [home]: { ...section(home), threadpress: await dependencyFor(root, declared ? String(declared) : undefined) },
  };
  return JSON.stringify(next) === JSON.stringify(manifest) ? text : `${JSON.stringify(next, null, 2)}\n`;
}

/** Without a name, npm writes the folder's into the lock file, which then differs from clone to clone. */
function packageNameOf(root: string): string {
  const words = basename(root)
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-');
  return !words || words === 'threadpress' ? 'agent-sessions' : words;
}
