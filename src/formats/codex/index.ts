import { emptySession, type Session } from '../../model/session.ts';
import type { Format, Problem, Reading, ReadSession, SourceFile } from '../format.ts';
import { conversationOf } from '../native/conversation.ts';
import { familiesOf, type Family } from '../native/log-format.ts';
import { textOf } from '../native/parts.ts';
import type { History } from '../native/repeats.ts';
import { emptyThread, notice, type SubagentThread } from '../native/thread.ts';
import { countUnknownRecords, firstString, objectOf, stringOf, timeOf } from '../native/values.ts';
import { isNameIndex, namedThreads, threadNameOf } from './names.ts';
import { joinRollouts } from './reverts.ts';
import { detect, isHousekeeping, originIdOf, parentIdOf, readRollout, type Rollout, rootIdOf } from './rollout.ts';
import { type CodexThread, isKnownLine, readThread } from './thread.ts';
import { readRequests } from './usage.ts';

const name = 'codex';

function readSubagent(rollout: Rollout, thread: CodexThread, spawns: CodexThread['spawns']): SubagentThread {
  const { id, meta, lines } = rollout;
  const call = spawns.get(id);
  if (isHousekeeping(meta))
    return { ...emptyThread(), entries: thread.entries, name: '', call: undefined, isWithheld: true };

  const { subagent } = objectOf(meta.source);
  const agentName = firstString(meta.agent_nickname, meta.agent_role, subagent, objectOf(subagent).other);
  return { ...thread, requests: readRequests(lines), name: agentName, call };
}

function readSession({ root, descendants }: Family<Rollout>, history: History, indexes: SourceFile[]): Session {
  const { id, meta, lines } = root;
  const main = { ...readThread(lines), requests: readRequests(lines) };

  const base = stringOf(objectOf(meta.history_base).thread_id);
  const [opening] = main.entries;
  if (base && opening) {
    main.entries.splice(1, 0, { entry: notice('status', `Continues from session ${base}`), at: opening.at });
  }

  // What a subagent inherited is on the page already, as its parent's.
  const children = descendants.map(
    (child) => [child, readThread(child.lines.filter((line) => !line.isInherited))] as const,
  );
  const spawns = new Map([main, ...children.map(([, thread]) => thread)].flatMap((thread) => [...thread.spawns]));
  const subagents = children.map(([child, thread]) => readSubagent(child, thread, spawns));

  const conversation = conversationOf(id, main, subagents, history);
  const git = objectOf(meta.git);
  const cwd = firstString(meta.cwd, lines.find(({ type }) => type === 'turn_context')?.data.cwd, oldCwdOf(root));
  const repositoryUrl = stringOf(git.repository_url);
  const renaming = lines.findLast((line) => line.type === 'thread_name_updated' && !line.isInherited);
  const continues = [...new Set([...(conversation.continues ?? []), originIdOf(meta)])].filter(Boolean);

  return {
    ...emptySession(id, name),
    ...conversation,
    title: firstString(...indexes.map((index) => threadNameOf(index, id)), renaming?.data.thread_name),
    provider: 'Codex',
    startedAt: timeOf(meta.timestamp) ?? conversation.startedAt,
    branch: stringOf(git.branch) || null,
    ...(cwd && { cwd }),
    ...(repositoryUrl && { repositoryUrl }),
    ...(continues.length > 0 && { continues }),
  };
}

/** The old format names its folder only in the context that it gives the model. */
function oldCwdOf({ lines }: Rollout): string | undefined {
  const texts = lines.slice(0, 8).map(({ data }) => textOf(data.content));
  const context = texts.find((text) => text.startsWith('<environment_context>')) ?? '';
  return /(?:<cwd>|Current working directory: )([^<\n]+)/.exec(context)?.[1];
}

function read(files: SourceFile[]): Reading {
  const problems: Problem[] = [];
  const indexes = files.filter(isNameIndex);
  const parts = files.filter((file) => !isNameIndex(file)).map((file) => readRollout(file, problems));
  const rollouts = [...Map.groupBy(parts, ({ id }) => id).values()].flatMap(joinRollouts);

  // A fork comes after the thread that it copies.
  const startOf = ({ root }: Family<Rollout>) => Date.parse(stringOf(root.meta.timestamp)) || 0;
  const oldestFirst = familiesOf(rollouts, ({ meta }) => parentIdOf(meta)).sort(
    (first, second) => startOf(first) - startOf(second),
  );
  const history: History = new Map();

  const sessions = oldestFirst.flatMap((family): ReadSession[] => {
    const { root, descendants } = family;
    if (isHousekeeping(root.meta)) return [];

    const session = readSession(family, history, indexes);
    const paths = [root, ...descendants].flatMap((rollout) => rollout.paths);
    const [parentId, rootId] = [parentIdOf(root.meta), rootIdOf(root.meta)];
    if (session.turns.length === 0 && !session.movedAnchors) return [];

    return [{ session, paths, ...(parentId && { parentId }), ...(rootId && { rootId }) }];
  });

  const unknown = rollouts.flatMap(({ lines }) => lines.filter((line) => !isKnownLine(line)).map(({ type }) => type));
  return { sessions, problems, unknownRecords: countUnknownRecords(unknown) };
}

/** Codex's own logs, its rollouts, from `~/.codex`. */
export const codex: Format = { name, detect, detectIndex: namedThreads, read };
