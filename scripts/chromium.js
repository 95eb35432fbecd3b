// Finds the Chromium that the browser tests use. Run as a script, it installs one if there is none.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';

const require = createRequire(import.meta.url);
const names = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome'];

/** The one named by CHROMIUM_PATH, else the first on PATH, else Playwright's own. Undefined if there is none. */
export function chromiumPath() {
  const { CHROMIUM_PATH, PATH = '' } = process.env;
  if (CHROMIUM_PATH && !existsSync(CHROMIUM_PATH)) throw new Error(`CHROMIUM_PATH: ${CHROMIUM_PATH} does not exist.`);

  const onPath = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = CHROMIUM_PATH || onPath.find(existsSync);
  return found ?? [require('@playwright/test').chromium.executablePath()].find(existsSync);
}

function install() {
  const run = (program, ...args) =>
    execFileSync(program, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });

  // Not Ubuntu, whose package only points to a snap.
  const onDebian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

  if (onDebian && process.getuid() === 0) {
    run('apt-get', 'update');
    run('apt-get', 'install', '--yes', '--no-install-recommends', 'chromium', 'fonts-liberation');
  } else run(process.execPath, require.resolve('@playwright/test/cli'), 'install', '--no-shell', 'chromium');
}

const isScript = existsSync(process.argv[1]) && realpathSync(process.argv[1]) === import.meta.filename;
if (isScript && !chromiumPath()) install();
