import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Resolves the links in a path whose end may not exist yet. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return path === dirname(path) ? path : join(realPath(dirname(path)), basename(path));
}

/** The same after the site's folder has moved, as it does between checkouts. */
export function portablePath(root: string, path: string): string {
  return isInside(path, root) ? relative(root, path) : path;
}

export function slashed(path: string): string {
  return path.replaceAll(sep, '/');
}

/** Sorted, relative and with forward slashes. Links are followed. None where the folder does not exist. */
export function filesBelow(folder: string, { withFolders = false } = {}, prefix = ''): string[] {
  if (!prefix && !existsSync(folder)) return [];

  const paths = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = folder + sep + entry.name;
    const name = prefix + entry.name;
    const target = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;

    if (!target?.isDirectory()) return target?.isFile() ? name : [];
    return [...(withFolders ? [name] : []), ...filesBelow(path, { withFolders }, `${name}/`)];
  });

  return prefix ? paths : paths.sort();
}
