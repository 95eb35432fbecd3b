// Finds a Node that Astro supports, for the install and for the executable. This file itself must run on Node 20.
import { createRequire } from 'node:module';

// Every command starts here, and `require` loads less of a built-in module than `import` does.
const require = createRequire(import.meta.url);
const fs = require('node:fs');
const { dirname, isAbsolute, join } = require('node:path');

const needed = '22.23.4';
const shortfall = `Threadpress needs Node ${needed} or later, and this is Node ${process.versions.node}.`;

export function isSupported(version = process.versions.node) {
  const actual = version.split('.').map((part) => Number.parseInt(part));
  const differences = needed.split('.').map((part, index) => actual[index] - part);
  return (differences.find(Boolean) ?? 0) >= 0;
}

function stop(reason) {
  console.error(`${shortfall} ${reason}`);
  process.exit(1);
}

/** We run what is kept here, so it must be a folder that nobody else can write to. Undefined if there is none. */
function privateFolder() {
  const { XDG_CACHE_HOME = '' } = process.env;

  try {
    const caches = isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(require('node:os').homedir(), '.cache');
    const folder = join(caches, 'threadpress');
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });

    const { uid, mode } = fs.lstatSync(folder);
    return !process.getuid || (uid === process.getuid() && (mode & 0o022) === 0) ? folder : undefined;
  } catch {
    return undefined;
  }
}

/** The path of Node 24, which is fetched on first use. */
export function fetchedNode() {
  const folder = privateFolder() ?? stop('Install it, or set XDG_CACHE_HOME to a folder that only you can write to.');

  // Each fetch has a folder of its own, and this file names the first that finished.
  const pointer = join(folder, 'node-24.path');
  const finished = () => {
    const node = fs.existsSync(pointer) && join(folder, fs.readFileSync(pointer, 'utf8'));
    return node && fs.statSync(node, { throwIfNoEntry: false })?.isFile() && node;
  };
  if (finished()) return finished();

  const name = `node-24-${require('node:crypto').randomUUID().slice(0, 8)}`;
  const failure = fetchInto(join(folder, name));

  if (failure || finished()) fs.rmSync(join(folder, name), { recursive: true, force: true });
  else {
    fs.writeFileSync(`${pointer}.${name}`, join(name, process.platform === 'win32' ? 'node.exe' : 'bin/node'));
    fs.renameSync(`${pointer}.${name}`, pointer);
  }
  return finished() || stop(failure);
}

/** Gives the reason if it fails. */
function fetchInto(prefix) {
  const { spawnSync } = require('node:child_process');
  if (spawnSync('micromamba', ['--version']).error) return 'Install it, or put micromamba on PATH to have it fetched.';

  console.error(`${shortfall} Fetching Node 24 from conda-forge, once.`);
  const flags = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  const { status } = spawnSync('micromamba', ['create', ...flags, 'nodejs=24'], { stdio: ['ignore', 2, 2] });
  return status === 0 ? undefined : 'micromamba could not fetch Node 24. Try again, or install it yourself.';
}

/** Runs the current script again under another Node, and ends as that does. */
export function rerunWith(node) {
  const child = require('node:child_process').spawn(node, process.argv.slice(1), { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));

  child.on('error', (error) => stop(`${node} does not start (${error.code}). Delete it to have it fetched again.`));
  child.on('exit', (code, signal) => {
    process.exitCode = code ?? 1;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
}

// Run as a script, in a clone: `npm run` puts node_modules/.bin first on PATH.
if (!isSupported() && fs.realpathSync(process.argv[1]) === require('node:url').fileURLToPath(import.meta.url)) {
  const node = fetchedNode();
  const link = join(dirname(process.argv[1]), '../node_modules/.bin/node');

  fs.mkdirSync(dirname(link), { recursive: true });
  fs.rmSync(link, { force: true });
  fs.symlinkSync(node, link);
}
