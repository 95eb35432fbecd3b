import { emptySession, type Session } from '../../model/session.ts';
import { wordSet } from '../../model/text.ts';
import { continuedSessions } from '../continuations.ts';
import type { Format, Problem, Reading, ReadSession, SourceFile } from '../format.ts';
import { isObject, type JsonObject, parseJson } from '../json-lines.ts';
import { conversationOf } from '../native/conversation.ts';
import type { History } from '../native/repeats.ts';
import { countUnknownRecords, firstString, objectOf, stringOf } from '../native/values.ts';
import { agentIdOf, detect, roleOf, savedOutputName, sessionIdOf, workflowIdOf } from './files.ts';
import { distinctRecords, firstValue, groupBySession, type Log, readLog } from './logs.ts';
import type { SavedOutputs } from './results.ts';
import { readThreads, splitChains } from './subagents.ts';

const name = 'claude-code';

const knownTypes = wordSet(`user assistant system attachment progress summary custom-title ai-title pr-link agent-name
  agent-color agent-setting file-history-snapshot file-history-delta attribution-snapshot queue-operation last-prompt
  permission-mode mode tag worktree-state relocated bridge-session frame-link content-replacement continued-in cost-state
  atis-latch isolation-latch memory-mode tools-used session-owner history-suppression fork-context-ref observer-ref
  ended-by-model api-request api-request-shape api-request-blob artifact-comment-monitor artifact-autoreact-ledger
  started result`);

/** What the sessions that are read together share. */
interface Group {
  /** Each subagent's `.meta.json`, and the workflow that ran it, by agent id. */
  agents: Map<string, JsonObject>;
  summaries: Map<unknown, string>;
  savedOutputs: SavedOutputs;
  countedResponses: Set<unknown>;
  history: History;
}

function readAgents(metas: SourceFile[], logs: Log[], problems: Problem[]): Group['agents'] {
  const agents = new Map<string, JsonObject>();

  for (const { path, text } of metas) {
    const meta = parseJson(text);
    if (isObject(meta)) agents.set(agentIdOf(path), meta);
    else problems.push({ path, message: "this subagent's details are not a JSON object. Mend or remove the file." });
  }

  for (const { agentId, path } of logs) agents.set(agentId, { ...agents.get(agentId), runId: workflowIdOf(path) });
  return agents;
}

/** A summary belongs to the session that holds its leaf, whichever file it was written to. */
function titleOf(records: JsonObject[], summaries: Group['summaries']): string {
  const latestFirst = records.toReversed();
  const leaf = latestFirst.find(({ uuid }) => uuid && summaries.has(uuid));
  const given = [firstValue(latestFirst, 'customTitle'), firstValue(latestFirst, 'aiTitle')];
  return firstString(...given, leaf && summaries.get(leaf.uuid)).trim();
}

/** The last, as work often starts on the main branch and moves to its own. `HEAD` means none. */
function branchOf(records: JsonObject[]): string | null {
  return records.map(({ gitBranch }) => stringOf(gitBranch)).findLast((branch) => branch && branch !== 'HEAD') ?? null;
}

function distinctStrings(values: unknown[], except = ''): string[] {
  return [...new Set(values.map(stringOf))].filter((value) => value && value !== except);
}

/** Copied records name their origin, or still bear its id where later ones bear the session's own. */
function originsOf(id: string, records: JsonObject[]): string[] {
  const ownStart = records.findIndex(({ sessionId, uuid }) => uuid && sessionId === id);
  const copied = records.slice(0, Math.max(0, ownStart)).filter(({ uuid }) => uuid);
  const forks = records.map(({ forkedFrom }) => objectOf(forkedFrom).sessionId);
  return distinctStrings([...copied.map(({ sessionId }) => sessionId), ...forks], id);
}

/** Orders an original before the sessions that resumed it. */
function ageOf(id: string, records: JsonObject[]): string {
  const isCopy = firstValue(records, 'sessionId') !== id || originsOf(id, records).length > 0;
  const messages = records.filter(({ uuid, isSidechain }) => uuid && !isSidechain);
  return [Number(isCopy), firstValue(messages, 'timestamp'), firstValue(messages.reverse(), 'timestamp'), id].join(' ');
}

function readSession(id: string, records: JsonObject[], group: Group): Session {
  const chains = splitChains(records);
  const { main, subagents } = readThreads(chains, group.agents, {
    ...group,
    callsById: new Map(),
    startersById: new Map(),
  });
  const conversation = conversationOf(id, main, subagents, group.history);

  const cwd = firstValue(records, 'cwd');
  const pullRequestUrls = distinctStrings(records.map(({ prUrl }) => prUrl));
  const continues = distinctStrings(
    [conversation.continues, originsOf(id, chains.main), continuedSessions(conversation).continues].flat(),
  );
  const continuedBy = distinctStrings(
    records.map((record) => record.continuedInSessionId),
    id,
  );

  return {
    ...emptySession(id, name),
    ...conversation,
    title: titleOf(chains.main, group.summaries),
    provider: 'Claude Code',
    branch: branchOf(chains.main) ?? branchOf(records),
    ...(cwd && { cwd }),
    ...(pullRequestUrls.length > 0 && { pullRequestUrls }),
    ...(continues.length > 0 && { continues }),
    ...(continuedBy.length > 0 && { continuedBy }),
  };
}

function read(files: SourceFile[]): Reading {
  const problems: Problem[] = [];
  const { log = [], meta = [], output = [], journal = [] } = Object.groupBy(files, ({ path }) => roleOf(path));
  const logs = log.map((file) => readLog(file, problems));
  const allRecords = logs.flatMap(({ records }) => records);
  const summaries = allRecords.filter(({ type }) => type === 'summary');

  const group: Group = {
    agents: readAgents(meta, logs, problems),
    summaries: new Map(summaries.map(({ leafUuid, summary }) => [leafUuid, stringOf(summary)])),
    savedOutputs: new Map(output.map(({ path, text }) => [savedOutputName(path), text])),
    countedResponses: new Set(),
    history: new Map(),
  };

  const metasByAgent = Map.groupBy(meta, ({ path }) => agentIdOf(path));
  const othersBySession = Map.groupBy([...output, ...journal], ({ path }) => sessionIdOf(path, ''));

  const sessions = [...groupBySession(logs)]
    .map(([id, own]) => ({ id, own, records: distinctRecords(own) }))
    .map((session) => ({ ...session, age: ageOf(session.id, session.records) }))
    .sort((first, second) => (first.age < second.age ? -1 : 1))
    .map(({ id, own, records }): ReadSession => {
      const metas = own.flatMap(({ agentId }) => metasByAgent.get(agentId) ?? []);
      const paths = [...own, ...metas, ...(othersBySession.get(id) ?? [])].map(({ path }) => path);
      return { session: readSession(id, records, group), paths: [...new Set(paths)] };
    })
    .filter(({ session }) => session.turns.length > 0 || session.movedAnchors);

  const unknown = allRecords.map(({ type }) => type).filter((type) => !knownTypes.has(stringOf(type)));
  return { sessions, problems, unknownRecords: countUnknownRecords(unknown) };
}

/** Claude Code's own logs, from `~/.claude/projects`. */
export const claudeCode: Format = { name, detect, read };
