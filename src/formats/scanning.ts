/** The fence that is open after a line of Markdown, given the one open before it. `''` stands for none. */
export function fenceAfter(line: string, open: string): string {
  const [, marks, label = ''] = /^ {0,3}(`{3,}|~{3,})([^]*)/.exec(line) ?? [];
  if (!marks) return open;
  if (!open) return label.includes('`') ? '' : marks;
  return marks.startsWith(open) && !label.trim() ? '' : open;
}

/** For a sticky pattern. */
export function matchesAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}

export function endOfLine(text: string, start: number): number {
  const end = text.indexOf('\n', start);
  return end === -1 ? text.length : end;
}

/** As `startsWith`, which compares a character at a time and so takes several times as long over whole files. */
export function hasPrefix(text: string, prefix: string): boolean {
  return text.slice(0, prefix.length) === prefix;
}
