/** A write-up's path below the base, from its file's path below `content/pages/`. */
export function writeUpPath(file: string): string {
  const names = file.replace(/(\/index)?\.mdx$/, '').split('/');
  const slugs = names.map(
    (name) =>
      name
        .normalize()
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}_]+/gu)
        ?.join('-') ?? '-',
  );

  return `pages/${slugs.join('/')}/`;
}
