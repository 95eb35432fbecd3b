// Some agents record the folder that they ran in only as a URI, a digest or a name with dashes.

const maxFoldersTried = 5000;

/** The path in one of VS Code's URIs, which may be on another machine. Empty for anything else. */
export function pathOfUri(uri: string): string {
  const encoded = /^(?:file|vscode-remote):\/\/[^/]*(\/[^?#]*)/.exec(uri)?.[1] ?? '';

  try {
    return withoutSlashBeforeDrive(decodeURIComponent(encoded));
  } catch {
    return '';
  }
}

export function withoutSlashBeforeDrive(path: string): string {
  return path.replace(/^\/(?=[a-z]:)/i, '');
}

/** The first folder that passes the test, among the absolute paths in some JSON and the folders above them. */
export function findNamedFolder(json: string, isWanted: (folder: string) => boolean): string | undefined {
  const tried = new Set<string>();

  for (const [escaped] of json.matchAll(/(?<=["\s'(]|\\n)(?:\/|[A-Za-z]:(?:\/|\\\\))(?:[^"\\]|\\\\){1,300}/g)) {
    const path = escaped.replaceAll('\\\\', '\\');

    for (const { index } of path.matchAll(/(?<=.)(?:[/\\\s\]:]|$)/g)) {
      const folder = path.slice(0, index);
      if (!tried.has(folder) && isWanted(folder)) return folder;
      if (tried.add(folder).size > maxFoldersTried) return undefined;
    }
  }

  return undefined;
}
