import { emptySession, type Session } from '../../model/session.ts';
import type { Format, Problem, Reading, SourceFile } from '../format.ts';
import { textOf } from '../native/parts.ts';
import { conversationOf, type Delegate, notice, sumUsage } from '../native/thread.ts';
import { firstString, objectOf, stringOf, timeOf } from '../native/values.ts';
import { joinRollouts } from './reverts.ts';
import { detect, parentIdOf, readRollout, type Rollout } from './rollout.ts';
import { readThread, tallyUnknownLines } from './thread.ts';
import { requestUsages } from './usage.ts';

const name = 'codex';

/** Each session's threads, the main one first. A subagent whose parent is absent heads a session of its own. */
function families(rollouts: Rollout[]): Set<Rollout>[] {
  const ids = new Set(rollouts.map(({ id }) => id));
  const children = Map.groupBy(rollouts, ({ meta }) => parentIdOf(meta));
  const placed = new Set<Rollout>();

  // Threads that name each other as parents have no root, so any of them will do once the roots are used up.
  return [...rollouts.filter(({ meta }) => !ids.has(parentIdOf(meta))), ...rollouts].flatMap((root) => {
    if (placed.has(root)) return [];
    const family = new Set([root]);

    for (const member of family) {
      placed.add(member);
      for (const child of children.get(member.id) ?? []) if (!placed.has(child)) family.add(child);
    }

    return [family];
  });
}

function agentNameOf({ meta }: Rollout): string {
  const { subagent } = objectOf(meta.source);
  return firstString(meta.agent_nickname, meta.agent_role, subagent, objectOf(subagent).other);
}

function readSession(root: Rollout, descendants: Rollout[]): Session {
  const { id, meta, lines } = root;
  const main = readThread(lines);

  const base = stringOf(objectOf(meta.history_base).thread_id);
  const [opening] = main.entries;
  if (base && opening)
    main.entries.splice(1, 0, { piece: notice('status', `Continues from session ${base}`), at: opening.at });

  // What a subagent inherited is on the page already, as its parent's.
  const threads = descendants.map((child) => ({
    child,
    ...readThread(child.lines.filter((line) => !line.isInherited)),
  }));
  const spawns = new Map([main, ...threads].flatMap((thread) => [...thread.spawns]));
  const delegates = threads.map(({ child, ...thread }): Delegate => ({
    ...thread,
    name: agentNameOf(child),
    call: spawns.get(child.id),
  }));

  const conversation = conversationOf(main, delegates);
  const git = objectOf(meta.git);
  const cwd = firstString(meta.cwd, lines.find(({ type }) => type === 'turn_context')?.data.cwd, oldCwdOf(root));
  const repositoryUrl = stringOf(git.repository_url);

  return {
    ...emptySession(id, name),
    ...conversation,
    title: stringOf(
      lines.findLast((line) => line.type === 'thread_name_updated' && !line.isInherited)?.data.thread_name,
    ),
    provider: 'Codex',
    startedAt: timeOf(meta.timestamp) ?? conversation.startedAt,
    branch: stringOf(git.branch) || null,
    ...(cwd && { cwd }),
    ...(repositoryUrl && { repositoryUrl }),
    ...sumUsage([root, ...descendants].flatMap((rollout) => requestUsages(rollout.lines))),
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
  const byId = Map.groupBy(
    files.map((file) => readRollout(file, problems)),
    ({ id }) => id,
  );
  const rollouts = [...byId.values()].flatMap(joinRollouts);

  const unknown = new Map<string, number>();
  for (const { lines } of rollouts) tallyUnknownLines(lines, unknown);

  const sessions = families(rollouts).flatMap((family) => {
    const [root, ...descendants] = family;
    const session = root && readSession(root, descendants);
    if (!root || !session?.turns.length) return [];

    const parentId = parentIdOf(root.meta);
    return [{ session, paths: [...family].flatMap(({ paths }) => paths), ...(parentId && { parentId }) }];
  });

  return { sessions, problems, unknownRecords: Object.fromEntries(unknown) };
}

/** Codex's own logs, its rollouts, from `~/.codex/sessions`. */
export const codex: Format = { name, detect, read };
