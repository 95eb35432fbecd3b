import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { withScratchFolder } from '../../cache/lock.ts';
import { UserError } from '../../model/errors.ts';

/** What a path became: its mode and blob, as in `100644 3b18e5…`. A deleted file has the mode `000000`. */
export type Changes = Map<string, string>;

export const isDeletion = (entry: string) => entry.startsWith('000000');

export interface GitCommit {
  hash: string;
  tree: string;
  parents: string;
  /** Git's environment variables for the author's name, address and date. */
  author: Record<string, string>;
  message: string;
}

/** The branch on a remote that a local one follows. */
export interface Upstream {
  remote: string;
  ref: string;
  trackingRef: string;
}

const neverAsk = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  GCM_INTERACTIVE: 'never',
  SSH_ASKPASS_REQUIRE: 'never',
};

const networkTimeout = 10 * 60 * 1000;
const unfinishedOperations = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'];

const nulSeparated = (output: string) => output.split('\0').filter(Boolean);
const nulTerminated = (items: string[]) => items.map((item) => `${item}\0`).join('');

/** The git commands that `sync` needs. Paths are relative to `top`, with forward slashes. */
export class Repository {
  top: string;
  branch = '';

  private constructor(folder: string) {
    this.top = folder;
  }

  /** Refuses a repository in which the person is in the middle of something. */
  static async open(folder: string): Promise<Repository> {
    const repository = new Repository(folder);
    const facts = await repository.#ask('rev-parse', '--show-toplevel', '--git-dir', '--symbolic-full-name', 'HEAD');
    if (!facts) throw new UserError(`${folder}: is not in a git repository that has a commit. See docs/team.md.`);

    const [top = '', gitFolder = '', head = ''] = facts.split('\n');
    if (
      !head.startsWith('refs/heads/') ||
      unfinishedOperations.some((name) => existsSync(resolve(folder, gitFolder, name)))
    ) {
      throw new UserError('Git is in the middle of a merge or a rebase, or on no branch. Finish that first.');
    }

    repository.top = resolve(top);
    repository.branch = head.slice('refs/heads/'.length);
    return repository;
  }

  /**
   * Git runs in a session of its own. There it has no terminal to ask at, and it finishes its step even if we are
   * killed, so it leaves no lock and no half-updated working tree.
   */
  async #git(args: string[], { input = '', env = {}, timeout = 0 } = {}): Promise<string> {
    const child = spawn('git', args, {
      cwd: this.top,
      env: { ...process.env, ...neverAsk, GIT_LITERAL_PATHSPECS: '1', GIT_OPTIONAL_LOCKS: '0', ...env },
      detached: process.platform !== 'win32',
      windowsHide: true,
      timeout,
    });
    child.stdin.on('error', () => {}).end(input);

    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    if (code === 0) return stdout;

    // A remote's address may hold a token.
    const reason = (stderr || stdout)
      .replace(/^hint:.*\n?/gm, '')
      .replace(/\/\/[^/@\s]+@/g, '//')
      .trim();
    throw new UserError(`git ${args[0]} failed: ${reason || 'it did not finish in time'}`);
  }

  /** For a question whose answer may be no. */
  async #ask(...args: string[]): Promise<string | undefined> {
    return (await this.#git(args).catch(() => '')).trim() || undefined;
  }

  async hashOf(ref: string): Promise<string> {
    return (await this.#git(['rev-parse', '--verify', ref])).trim();
  }

  /** Undefined for a branch that was never pushed. */
  async upstream(): Promise<Upstream | undefined> {
    const format = '--format=%(upstream:remotename)%00%(upstream:remoteref)%00%(upstream)';
    const configured = await this.#ask('for-each-ref', format, `refs/heads/${this.branch}`);
    const [remote = 'origin', ref = `refs/heads/${this.branch}`, trackingRef = `refs/remotes/origin/${this.branch}`] =
      nulSeparated(configured ?? '');

    return (await this.#ask('rev-parse', '--verify', trackingRef)) ? { remote, ref, trackingRef } : undefined;
  }

  async fetch({ remote, ref, trackingRef }: Upstream): Promise<void> {
    await this.#git(['fetch', '--quiet', '--no-tags', '--', remote, `+${ref}:${trackingRef}`], {
      timeout: networkTimeout,
    });
  }

  async push(commit: string, { remote, ref }: Upstream): Promise<void> {
    await this.#git(['push', '--quiet', '--no-follow-tags', '--', remote, `${commit}:${ref}`], {
      timeout: networkTimeout,
    });
  }

  /** Where this branch left its upstream, also if that one's history has been rewritten since. */
  async forkPoint({ trackingRef }: Upstream): Promise<string> {
    const point =
      (await this.#ask('merge-base', '--fork-point', trackingRef, 'HEAD')) ??
      (await this.#ask('merge-base', trackingRef, 'HEAD'));
    if (!point) throw new UserError(`This branch and ${trackingRef} have no history in common. Clone the site again.`);
    return point;
  }

  /** The commits of HEAD that `base` lacks, newest first. */
  async commitsSince(base: string): Promise<GitCommit[]> {
    const format = '--format=%H%n%T%n%P%n%an%n%ae%n%aI%n%B';
    const log = await this.#git(['log', '-z', '--topo-order', '--no-show-signature', format, `${base}..HEAD`, '--']);

    return nulSeparated(log).map((record) => {
      const [hash = '', tree = '', parents = '', name = '', address = '', date = '', ...message] = record.split('\n');
      const author = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: address, GIT_AUTHOR_DATE: date };
      return { hash, tree, parents, author, message: message.join('\n') };
    });
  }

  /** The entry of each file below `folder`. */
  async filesAt(commit: string, folder: string): Promise<Changes> {
    const listing = await this.#git(['ls-tree', '-r', '-z', commit, '--', folder]);
    return new Map(
      listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g).map(([, mode, blob, path = '']) => [path, `${mode} ${blob}`]),
    );
  }

  async changesBetween(from: string, to: string): Promise<Changes> {
    const output = await this.#git(['diff-tree', '-r', '-z', '--no-renames', from, to]);
    const records = output.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]+)\0/g);
    return new Map(records.map(([, mode, blob, path = '']) => [path, `${mode} ${blob}`]));
  }

  /** The files below `folder` that differ from HEAD, ignored ones included, each with whether HEAD has it. */
  async uncommittedFiles(folder: string): Promise<{ path: string; isNew: boolean }[]> {
    const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignored'];
    const status = await this.#git(['status', ...flags, '--', folder]);
    return nulSeparated(status).map((line) => ({ path: line.slice(3), isNew: /^[?!A]|^.A/.test(line) }));
  }

  /** Whatever else is staged stays staged. */
  async commitOnly(paths: string[], message: string): Promise<void> {
    await this.#git(['update-index', '--add', '--remove', '-z', '--stdin'], { input: nulTerminated(paths) });

    const wanted = new Set(paths);
    const staged = nulSeparated(await this.#git(['diff-index', '--cached', '--name-only', '-z', 'HEAD']));
    const input = nulTerminated(staged.filter((path) => wanted.has(path)));
    if (!input) return;

    const fromInput = ['--pathspec-from-file=-', '--pathspec-file-nul'];
    await this.#git(['commit', '--quiet', '--only', '-m', message, ...fromInput], { input }).catch(async (error) => {
      // Left staged, they would go out with the person's next commit.
      await this.#git(['reset', '--quiet', ...fromInput], { input });
      throw error;
    });
  }

  readFile(entry: string): Promise<string> {
    return this.#git(['cat-file', 'blob', entry.slice('100644 '.length)]);
  }

  /** Empty if the commit has no such file. */
  async readFileAt(commit: string, path: string): Promise<string> {
    return (await this.#ask('cat-file', 'blob', `${commit}:${path}`)) ?? '';
  }

  /** Gives the entry of an ordinary file with this text. */
  async writeFile(input: string): Promise<string> {
    return `100644 ${(await this.#git(['hash-object', '-w', '--stdin'], { input })).trim()}`;
  }

  /** The tree of `commit` with these changes. Neither the index nor the working tree is touched. */
  treeWith(commit: string, changes: Changes): Promise<string> {
    return withScratchFolder(async (folder) => {
      const env = { GIT_INDEX_FILE: join(folder, 'index') };
      const input = nulTerminated([...changes].map(([path, entry]) => `${entry}\t${path}`));

      await this.#git(['read-tree', commit], { env });
      await this.#git(['update-index', '-z', '--index-info'], { env, input });
      return (await this.#git(['write-tree'], { env })).trim();
    });
  }

  async commitTree(tree: string, parent: string, input: string, author: GitCommit['author'] = {}): Promise<string> {
    const signing = (await this.#ask('config', '--type=bool', 'commit.gpgSign')) === 'true' ? ['--gpg-sign'] : [];
    return (
      await this.#git(['commit-tree', ...signing, '-p', parent, tree], { input: `${input.trim()}\n`, env: author })
    ).trim();
  }

  /** Moves the branch and the working tree in one step. Git changes nothing if that would overwrite an uncommitted edit. */
  async moveBranch(from: string, to: string): Promise<void> {
    if ((await this.hashOf('HEAD')) !== from) throw new UserError('A commit was made while the sync ran.');
    await this.#git(['checkout', '--quiet', '--no-overwrite-ignore', '-B', this.branch, to, '--']);
  }
}
