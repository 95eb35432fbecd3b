import type { Prompt, Session } from '../model/session.ts';

const titleLength = 90;
const outcomeLength = 160;

// Only the opening of a text can reach a title, which also bounds the work of the patterns below.
const openingLength = 2000;

/** The prompt that says what the session is about: typed words, else a slash command, else a shell command. */
export function leadingPrompt({ turns }: Session): Prompt | undefined {
  const prompts = turns.flatMap(({ prompt }) => (prompt?.text.trim() ? [prompt] : []));
  const isHousekeeping = ({ text }: Prompt) => /^\/(clear|exit|quit|model|login|resume|status|config)\b/.test(text);

  return (
    prompts.find(({ kind, text }) => kind === 'text' && plainLine(text)) ??
    prompts.find((prompt) => prompt.kind === 'command' && !isHousekeeping(prompt)) ??
    prompts[0]
  );
}

/** Runs on the redacted session: a secret that is cut short first would no longer be found. */
export function titleOf(session: Session): string {
  const prompt = leadingPrompt(session);
  const asked = prompt && (prompt.kind === 'text' ? plainLine(prompt.text) : oneLine(prompt.text));
  const date = session.startedAt?.slice(0, 16).replace('T', ' ');

  const derived = asked || plainLine(delegatedPrompt(session) ?? replies(session)[0] ?? '');
  return shorten(oneLine(session.title), 2 * titleLength) || shorten(derived, titleLength) || date || session.id;
}

/** The opening of the last reply. */
export function outcomeOf(session: Session): string {
  return shorten(plainLine(replies(session).at(-1) ?? ''), outcomeLength);
}

/** All that was asked, where only a subagent's log is left. */
function delegatedPrompt({ turns }: Session): string | null | undefined {
  return turns.flatMap(({ blocks }) => blocks).find((block) => block.type === 'subagent')?.prompt;
}

function replies({ turns }: Session): string[] {
  return turns.flatMap(({ blocks }) => blocks.flatMap((block) => (block.type === 'text' ? [block.text] : [])));
}

/** Markdown's opening as one line of words. Code and tables count only where there is nothing else. */
function plainLine(markdown: string): string {
  const opening = withoutLeadingElements(markdown).slice(0, openingLength);
  const prose = opening.replace(/^ *(`{3,}|~{3,}).*\n[^]*?(^ *\1 *$|$(?![^]))/gm, '').replace(/^ *\|.*/gm, '');
  if (!prose.trim()) return oneLine(opening.replace(/^ *(`{3,}|~{3,}).*$/gm, ''));

  return oneLine(
    prose
      .replace(/^ *([-=_*|:] ?){3,}$/gm, '')
      .replace(/^ *#{1,6} +(.*[\p{L}\p{N}])$(?=\s+\S)/gmu, '$1:')
      .replace(/<kbd>([^<]*)<\/kbd>/g, '$1')
      .replace(/^ *(#{1,6}|>|[-*+]|\d+\.) +/gm, '')
      .replace(/!?\[([^[\]\n]+)\]\([^()\s]+\)/g, '$1')
      .replace(
        /(?<![\w*/])\*\*(?![\s*/])([^*\n]+)\*\*|`([^`\n]+)`/g,
        (_, bold?: string, code?: string) => code ?? bold?.replaceAll('`', '') ?? '',
      )
      .replace(/\\([\\`*_<>[\]#|~&])/g, '$1'),
  );
}

/** Editors put context before the typed words, in elements such as `<attached_files>`, or wrap the words in one. */
function withoutLeadingElements(text: string): string {
  const opening = /\s*<([a-z]+(?:[_-][a-z]+)*)(?: [^<>\n]*)?>/y;
  let start = 0;
  let lastContent = '';

  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const closing = `</${match[1]}>`;
    const end = text.indexOf(closing, opening.lastIndex);
    if (end === -1) break;

    lastContent = text.slice(opening.lastIndex, end);
    start = opening.lastIndex = end + closing.length;
  }

  return text.slice(start).trim() || lastContent.trim();
}

function oneLine(text: string): string {
  return text.slice(0, openingLength).replace(/\s+/g, ' ').trim();
}

function shorten(line: string, length: number): string {
  if (line.length <= length) return line;

  const space = line.lastIndexOf(' ', length - 1);
  const kept = line.slice(0, space > length * 0.6 ? space : length - 1);
  return `${kept.replace(/[\s,;:.\ud800-\udbff]+$/, '')}…`;
}
