import { existsSync, realpathSync } from 'node:fs';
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
