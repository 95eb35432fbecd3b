import { plainLine } from '../markdown/plain-text.ts';
import type { Prompt, Session, Turn } from '../model/session.ts';
import { clipped } from '../model/text.ts';
import { fitted, headlineOf, isVague, planHeadingOf, titleLength } from './headlines.ts';

type Turns = Pick<Session, 'turns'>;

/** How many prompts are tried for a title when the first says nothing, such as "proceed". */
const promptsTried = 4;

const isHousekeeping = ({ text }: Prompt) =>
  /^\/(clear|compact|config|copy|exit|fast|login|logout|mcp|model|plugin|quit|resume|status)(\s|$)/.test(text);

/** The text that a slash command stands for is the notice of the turn after it. */
function expansionOf(turn: Turn, next: Turn | undefined): string | undefined {
  const isExpanded = turn.prompt?.kind === 'command' && next?.prompt === null && next.notice?.kind === 'context';
  return isExpanded ? next.notice?.text : undefined;
}

/** The turns that ask for work: typed words, or a command that stands for some or that the agent worked on. */
function* requestsIn({ turns }: Turns): Generator<{ prompt: Prompt; expansion: string }> {
  for (const [index, turn] of turns.entries()) {
    const { prompt, blocks } = turn;
    if (!prompt?.text.trim() || prompt.kind === 'shell' || isHousekeeping(prompt)) continue;

    const expansion = expansionOf(turn, turns[index + 1]);
    const isWorkedOn = expansion !== undefined || blocks.some(({ type }) => type === 'text' || type === 'tool');
    if (prompt.kind === 'text' ? plainLine(prompt.text, titleLength * 6) : isWorkedOn)
      yield { prompt, expansion: expansion ?? '' };
  }
}

/** The prompt that says what the session is about: its first request, else any command. */
export function leadingPrompt(session: Turns): Prompt | undefined {
  const [request] = requestsIn(session);
  if (request) return request.prompt;

  const prompts = session.turns.flatMap(({ prompt }) => (prompt?.text.trim() ? [prompt] : []));
  return prompts.find((prompt) => prompt.kind === 'command' && !isHousekeeping(prompt)) ?? prompts[0];
}

/** What some turns are about, in their own first words. */
export function topicOf({ turns }: Turns): string {
  const prompt = leadingPrompt({ turns });
  const asked =
    prompt &&
    (prompt.kind === 'text' ? planHeadingOf(prompt.text) || plainLine(prompt.text) : prompt.text.split('\n ⎿', 1)[0]);
  return clipped(asked || plainLine(wordsWithoutPrompt({ turns })), titleLength);
}

/** Where only a subagent's log is left, its prompt is all that was asked. */
function wordsWithoutPrompt({ turns }: Turns): string {
  const blocks = turns.flatMap((turn) => turn.blocks);
  const delegated = blocks.find((block) => block.type === 'subagent')?.prompt;
  return delegated ?? blocks.find((block) => block.type === 'text')?.text ?? '';
}

function namesOf(paths: string[]): string {
  const names = [...new Set(paths.map((path) => path.split(/[\\/]/).at(-1) ?? ''))].filter(Boolean);
  return names.slice(0, 2).join(', ') + (names.length > 2 ? ` and ${names.length - 2} more` : '');
}

/**
 * What a command was run on: the pull request or issue that `gh` printed into its text, else the files that `git status`
 * did, else those that the agent went on to change. The first of those tells apart two reviews of one pull request.
 */
function targetOf(expansion: string, { turns }: Turns): string {
  const calls = turns.flatMap(({ blocks }) => blocks.filter((block) => block.type === 'tool'));
  const changed = calls.flatMap(({ kind, path }) =>
    kind !== 'read' && path && !path.includes('.claude') ? [path] : [],
  );

  const title = /(?:^| )title:\t(.+)/m.exec(expansion)?.[1];
  if (title) return changed.length > 0 ? `${title} (${namesOf(changed.slice(0, 1))})` : title;

  const listed = Array.from(expansion.matchAll(/^\t(?:(?:both )?modified|new file): +(.+)/gm), ([, path = '']) => path);
  return namesOf(listed.filter((path) => !path.includes('.specstory'))) || namesOf(changed);
}

/** `/pr-review 170` becomes "PR review 170: Watch for updates". */
function commandTitle({ text }: Prompt, expansion: string, session: Turns): string {
  const [, name = '', given = ''] = /^\/?(\S*)(.*)/.exec(text.trim()) ?? [];
  const words = (name.split(/__|:/).at(-1) ?? '').replace(/[-_]/g, ' ');
  const command = words.replace(/^(?:pr|mr|ci|qa)\b|^./, (start) => start.toUpperCase());

  return fitted([command + given, targetOf(expansion, session)].filter(Boolean).join(': '));
}

function derivedTitle(session: Turns): string {
  let vague = '';

  for (const { prompt, expansion } of requestsIn(session).take(promptsTried)) {
    if (prompt.kind === 'command') return commandTitle(prompt, expansion, session);

    const headline = headlineOf(prompt.text);
    if (!isVague(headline)) return headline;
    vague ||= headline;
  }

  return vague || (leadingPrompt(session) ? topicOf(session) : headlineOf(wordsWithoutPrompt(session)));
}

/** Agents that have no title to give use a file's slug, or the raw start of the first prompt. */
function isMadeUp(title: string): boolean {
  return /^[a-z\d]+(?:-[a-z\d]+){2,}$|^(?:<[a-z]+[_-]|\[Image\b|@\S{20}|(?:# )?Context from my IDE|Implement the following plan)/.test(
    title,
  );
}

/** Runs on the redacted session: a secret that is cut short first would no longer be found. */
export function titleOf(session: Session): string {
  const own = clipped(session.title, 2 * titleLength);
  const date = session.startedAt?.slice(0, 16).replace('T', ' ');
  return (isMadeUp(own) ? '' : own) || derivedTitle(session) || own || date || session.id;
}
