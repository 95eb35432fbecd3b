/** The fence that is open after a line of Markdown, given the one open before it. `''` stands for none. */
export function fenceAfter(line: string, open: string): string {
  const [, marks, label = ''] = /^ {0,3}(`{3,}|~{3,})([^]*)/.exec(line) ?? [];
  if (!marks) return open;
  if (!open) return label.includes('`') ? '' : marks;
  return marks.startsWith(open) && !label.trim() ? '' : open;
}
