import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { withScratchFolder } from '../../cache/lock.ts';
import { isInside } from '../../cache/paths.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { packageRoot, version } from '../../options/installation.ts';

/**
 * Where the site's package.json gets Threadpress. CI and colleagues must reach it too, and npm 12 refuses git and URL
 * dependencies by default, so it is a packed copy inside the site unless the site asks its registry for a version.
 */
export async function dependencyFor(root: string, declared = ''): Promise<string> {
  const isInSite = declared.startsWith('file:') && isInside(resolve(root, declared.slice('file:'.length)), root);
  return isInSite || /^[\^~]?\d+\.[\w.-]+$/.test(declared) ? declared : vendor(root);
}

function vendor(root: string): Promise<string> {
  const name = `threadpress-${version}.tgz`;

  // Packed from a copy with no scripts, since `prepare` cannot run in an installed package.
  return withScratchFolder((folder) => {
    const { scripts, devDependencies, ...manifest } = JSON.parse(
      readFileSync(join(packageRoot, 'package.json'), 'utf8'),
    );
    const shipped = [...manifest.files, 'LICENSE', 'README.md'].filter((path) => existsSync(join(packageRoot, path)));

    for (const path of shipped) cpSync(join(packageRoot, path), join(folder, path), { recursive: true });
    writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

    try {
      execSync('npm pack --offline --no-update-notifier', { cwd: folder, stdio: 'pipe' });
    } catch (error) {
      throw new UserError(`npm could not pack this copy of Threadpress for the site: ${messageOf(error)}`);
    }

    mkdirSync(join(root, 'vendor'), { recursive: true });
    cpSync(join(folder, name), join(root, 'vendor', name));
    return `file:vendor/${name}`;
  });
}
