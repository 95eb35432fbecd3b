import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../../cache/files.ts';
import { UserError } from '../../model/errors.ts';
import { shellWord } from '../../model/resume.ts';
import { packageRoot } from '../../options/installation.ts';
import { locationVariables } from './logs.ts';
import { siteKey } from './settings.ts';
import { personalFolder } from './status.ts';

/** A command to run every hour. */
interface Job {
  name: string;
  command: string[];
  environment: [name: string, value: string][];
}

interface Scheduler {
  name: string;
  isAvailable(): boolean;
  add(job: Job): void;
  /** False if there was no such job. */
  remove(name: string): boolean;
}

const run = (program: string, args: string[], input = '') =>
  spawnSync(program, args, { input, encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } });

function mustRun(program: string, args: string[], input?: string): void {
  const { status, stderr, error } = run(program, args, input);
  if (status !== 0) throw new UserError(`${program} refused the schedule: ${error?.message ?? stderr.trim()}`);
}

/** Deletes a job's files after `stop`, if it has any. */
function removeFiles(paths: string[], stop: () => unknown): boolean {
  if (!paths.some(existsSync)) return false;

  stop();
  for (const path of paths) rmSync(path, { force: true });
  return true;
}

const unitPath = (file: string) => join(dirname(personalFolder('CONFIG')), 'systemd/user', file);
const unitWord = (word: string) => `"${word.replace(/["\\]/g, '\\$&').replaceAll('%', '%%')}"`;

const systemd: Scheduler = {
  name: 'systemd',
  isAvailable: () => run('systemctl', ['--user', 'show-environment']).status === 0,

  add({ name, command, environment }) {
    const heading = '[Unit]\nDescription=Share coding-agent sessions with Threadpress\n';
    const service = [
      '[Service]',
      'Type=oneshot',
      'Nice=10',
      ...environment.map((variable) => `Environment=${unitWord(variable.join('='))}`),
      `ExecStart=${command.map((word) => unitWord(word).replaceAll('$', '$$$$')).join(' ')}`,
    ];
    const timer = ['[Timer]', 'OnCalendar=hourly', 'RandomizedDelaySec=30min', 'Persistent=true'];

    writeAtomically(unitPath(`${name}.service`), [heading, ...service, ''].join('\n'));
    writeAtomically(
      unitPath(`${name}.timer`),
      [heading, ...timer, '', '[Install]', 'WantedBy=timers.target', ''].join('\n'),
    );
    mustRun('systemctl', ['--user', 'daemon-reload']);
    mustRun('systemctl', ['--user', 'enable', '--now', `${name}.timer`]);
  },

  remove: (name) =>
    removeFiles([unitPath(`${name}.timer`), unitPath(`${name}.service`)], () =>
      run('systemctl', ['--user', 'disable', '--now', `${name}.timer`]),
    ),
};

/** `crontab` replaces the whole table, so one that cannot be read must not be taken for an empty one. */
function readCrontab(): string[] {
  const { status, stdout, stderr, error } = run('crontab', ['-l']);
  if (status === 0) return stdout === '' ? [] : stdout.replace(/\n$/, '').split('\n');
  if (error || /^$|no crontab|no such file/i.test(stderr.trim())) return [];
  throw new UserError(`Your crontab cannot be read: ${stderr.trim()}`);
}

const writeCrontab = (lines: string[]) => mustRun('crontab', ['-'], lines.map((line) => `${line}\n`).join(''));

const cron: Scheduler = {
  name: 'cron',
  isAvailable: () => !run('crontab', ['-l']).error,

  add({ name, command, environment }) {
    // Some crons allow a line only 1,000 characters, and all give `%` a meaning, so the command is in a script.
    const script = cronScript(name);
    const words = ['env', ...environment.map((variable) => variable.join('=')), ...command].map(shellWord);
    writeAtomically(script, `exec ${words.join(' ')}\n`);

    const line = `${new Date().getMinutes()} * * * * sh ${shellWord(script).replaceAll('%', "'\\%'")} >/dev/null 2>&1`;
    writeCrontab([...readCrontab(), `${line} # ${name}`]);
  },

  remove: (name) =>
    removeFiles([cronScript(name)], () => writeCrontab(readCrontab().filter((line) => !line.endsWith(` # ${name}`)))),
};

const cronScript = (name: string) => join(personalFolder('CONFIG'), `${name}.sh`);

const agentPath = (name: string) => join(homedir(), 'Library/LaunchAgents', `${name}.plist`);
const plistText = (text: string) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const loginSession = () => `gui/${process.getuid?.()}`;

const launchd: Scheduler = {
  name: 'launchd',
  isAvailable: () => true,

  add({ name, command, environment }) {
    const variables = environment.map(([key, value]) => `<key>${key}</key><string>${plistText(value)}</string>`);
    const plist = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
  <key>Label</key><string>${name}</string>
  <key>ProgramArguments</key><array>${command.map((word) => `<string>${plistText(word)}</string>`).join('')}</array>
  <key>EnvironmentVariables</key><dict>${variables.join('')}</dict>
  <key>StartInterval</key><integer>3600</integer>
  <key>ProcessType</key><string>Background</string>
</dict></plist>
`;
    writeAtomically(agentPath(name), plist);
    mustRun('launchctl', ['bootstrap', loginSession(), agentPath(name)]);
  },

  remove: (name) => removeFiles([agentPath(name)], () => run('launchctl', ['bootout', `${loginSession()}/${name}`])),
};

// A task runs with the user's own environment.
const taskScheduler: Scheduler = {
  name: 'Task Scheduler',
  isAvailable: () => true,
  add: ({ name, command }) =>
    mustRun('schtasks', [
      '/Create',
      '/F',
      '/SC',
      'HOURLY',
      '/TN',
      name,
      '/TR',
      command.map((word) => `"${word}"`).join(' '),
    ]),
  remove: (name) => run('schtasks', ['/Delete', '/F', '/TN', name]).status === 0,
};

function schedulersOf(platform: string): Scheduler[] {
  return { darwin: [launchd], win32: [taskScheduler] }[platform] ?? [systemd, cron];
}

const jobName = (root: string) => `threadpress-sync-${siteKey(root)}`;

/** Has the system run `sync` for a site every hour. Gives the scheduler's name. */
export function scheduleSync(root: string, platform: string = process.platform): string {
  const scheduler = schedulersOf(platform).find((candidate) => candidate.isAvailable());
  if (!scheduler)
    throw new UserError('Neither systemd nor cron was found. Run `threadpress sync` by hand, or schedule it yourself.');

  const command = [process.execPath, join(packageRoot, 'bin/threadpress.js'), 'sync', '--site', root];
  const environment = ['PATH', ...locationVariables].flatMap((name): Job['environment'] =>
    process.env[name] ? [[name, process.env[name]]] : [],
  );
  if (/\p{Cc}/u.test([...command, ...environment.flat()].join(''))) {
    throw new UserError('A path with a control character in it cannot be scheduled.');
  }

  unscheduleSync(root, platform);
  scheduler.add({ name: jobName(root), command, environment });
  return scheduler.name;
}

/** False if no sync was scheduled. */
export function unscheduleSync(root: string, platform: string = process.platform): boolean {
  return schedulersOf(platform).filter((scheduler) => scheduler.remove(jobName(root))).length > 0;
}
