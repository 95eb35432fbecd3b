import { existsSync } from 'node:fs';
import type { Progress } from '../../cache/pool.ts';
import { UserError } from '../../model/errors.ts';
import type { Options } from '../../options/schema.ts';
import { choiceOf, isChosen, isSameName, type Project, projectsOf } from './choice.ts';
import { findSpecStoryFolders, openLogs, shortenHome } from './logs.ts';
import { Repository } from './repository.ts';
import { scheduleSync, unscheduleSync } from './schedule.ts';
import {
  defaultSettings,
  readSettings,
  type Settings,
  settingsPath,
  updateStatus,
  withSyncLock,
  writeSettings,
} from './settings.ts';

/** What a person has to choose from, and their settings so far. */
export interface Survey {
  projects: Project[];
  settings: Settings;
}

type Additions = { [List in 'sources' | 'exclude' | 'redact']?: string[] | undefined };

export async function surveyLogs(options: Options, additions: Additions, onProgress?: Progress): Promise<Survey> {
  const missing = additions.sources?.find((path) => !existsSync(path));
  if (missing) throw new UserError(`${missing}: no such file or folder.`);

  const { branch } = await Repository.open(options.root);
  const earlier = readSettings(options.root) ?? defaultSettings(options.root, branch);
  const joined = (list: keyof Additions, found: string[] = []) => [
    ...new Set([...earlier[list], ...(additions[list] ?? []), ...found].filter(Boolean)),
  ];

  const settings = {
    ...earlier,
    branch,
    sources: joined('sources', findSpecStoryFolders()),
    exclude: joined('exclude'),
    redact: joined('redact'),
  };
  const { archive } = await openLogs(options, settings, onProgress);
  return { projects: projectsOf(archive), settings };
}

export function isShared(project: Project, all: Project[], settings: Settings): boolean {
  return isChosen(project, all, settings.projects);
}

export function choose({ settings }: Survey, projects: Pick<Project, 'name' | 'folder'>[]): Settings {
  return { ...settings, projects: choiceOf(projects) };
}

/** A project can also be named by its folder, to tell it from another of the same name. */
export function chooseByName(survey: Survey, names: string[]): Settings {
  const chosen = names.flatMap((name): Pick<Project, 'name' | 'folder'>[] => {
    const found = survey.projects.filter(
      (project) => isSameName(project.name, name) || project.folder === shortenHome(name),
    );
    return found.length > 0 ? found : [{ name, folder: undefined }];
  });

  return choose(survey, chosen);
}

/** Gives the file's path. */
export function saveSettings(settings: Settings): Promise<string> {
  return withSyncLock(settings.site, async () => {
    // A session may have been held back while the questions were on the screen.
    const { hold, heldTurns, share } = readSettings(settings.site) ?? settings;
    writeSettings({ ...settings, hold, heldTurns, share });
    return settingsPath(settings.site);
  });
}

/** Gives the scheduler's name. */
export function startSchedule(root: string): string {
  const scheduler = scheduleSync(root);
  updateStatus(root, () => ({ isScheduled: true }));
  return scheduler;
}

/** False if no sync was scheduled. */
export function stopSchedule(root: string): boolean {
  const wasScheduled = unscheduleSync(root);
  updateStatus(root, () => ({ isScheduled: false }));
  return wasScheduled;
}
