import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../../cache/paths.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { packageRoot, version } from '../../options/installation.ts';
import { withScratchFolder } from '../../cache/lock.ts';

/**
 * Where the site's package.json gets Threadpress. The package is not on the public registry, and the source must be
 * one that CI and colleagues can reach too: a URL, or else a packed copy inside the site.
 */
export async function dependencyFor(root: string, declared: string | undefined): Promise<string> {
  const isInSite = declared?.startsWith('file:') && isInside(resolve(root, declared.slice('file:'.length)), root);
  if (declared && isInSite) return declared;

  return [declared, installedFrom()].find(isShareableUrl) ?? vendor(root);
}

/** Not one with a password or token in it, which would be committed. */
function isShareableUrl(source = ''): boolean {
  return /^(github:|(git\+)?(https:\/\/|ssh:\/\/(git@)?)(?![^/]*@))/.test(source);
}

/** As npm noted when it installed this copy. */
function installedFrom(): string | undefined {
  const lock = join(dirname(packageRoot), '.package-lock.json');
  if (!existsSync(lock)) return undefined;
  return JSON.parse(readFileSync(lock, 'utf8')).packages?.[`node_modules/${basename(packageRoot)}`]?.resolved;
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
