import { emptySession, type Session } from '../../model/session.ts';
import { wordSet } from '../../model/word-set.ts';
import type { Format, Problem, Reading, SourceFile } from '../format.ts';
import { isObject, type JsonObject, parseJson } from '../json-lines.ts';
import { tallyUnknown } from '../native/tally.ts';
import { conversationOf, sumUsage } from '../native/thread.ts';
import { firstString, stringOf } from '../native/values.ts';
import { agentIdOf, detect, isAgentMeta } from './files.ts';
import { distinctRecords, firstValue, groupBySession, type Log, readLog } from './logs.ts';
import { readThreads, splitChains } from './subagents.ts';
import { responseUsages } from './usage.ts';

const name = 'claude-code';

const knownTypes = wordSet(`user assistant system attachment progress summary custom-title ai-title pr-link agent-name
  agent-color agent-setting file-history-snapshot file-history-delta attribution-snapshot queue-operation last-prompt
  permission-mode mode tag worktree-state relocated bridge-session frame-link content-replacement`);

function readMetas(files: SourceFile[], problems: Problem[]): Map<string, JsonObject> {
  const metas = new Map<string, JsonObject>();

  for (const { path, text } of files) {
    const meta = parseJson(text);
    if (isObject(meta)) metas.set(agentIdOf(path), meta);
    else problems.push({ path, message: "this subagent's details are not a JSON object. Mend or remove the file." });
  }

  return metas;
}

/** A summary belongs to the session that holds its leaf, whichever file it was written to. */
function titleOf(records: JsonObject[], summaries: Map<unknown, string>): string {
  const latestFirst = records.toReversed();
  const leaf = latestFirst.find(({ uuid }) => uuid && summaries.has(uuid));
  const given = [firstValue(latestFirst, 'customTitle'), firstValue(latestFirst, 'aiTitle')];
  return firstString(...given, leaf && summaries.get(leaf.uuid)).trim();
}

/** The last, as work often starts on the main branch and moves to its own. `HEAD` means none. */
function branchOf(records: JsonObject[]): string | null {
  return records.map(({ gitBranch }) => stringOf(gitBranch)).findLast((branch) => branch && branch !== 'HEAD') ?? null;
}

function readSession(id: string, logs: Log[], metas: Map<string, JsonObject>, summaries: Map<unknown, string>) {
  const records = distinctRecords(logs);
  const chains = splitChains(records);
  const { main, delegates } = readThreads(chains, metas);

  const cwd = firstValue(records, 'cwd');
  const pullRequestUrls = [...new Set(records.flatMap(({ prUrl }) => stringOf(prUrl) || []))];

  const session: Session = {
    ...emptySession(id, name),
    ...conversationOf(main, delegates),
    title: titleOf(chains.main, summaries),
    provider: 'Claude Code',
    branch: branchOf(chains.main) ?? branchOf(records),
    ...(cwd && { cwd }),
    ...(pullRequestUrls.length > 0 && { pullRequestUrls }),
  };

  return {
    session,
    paths: logs.map(({ path }) => path),
    billed: [...chains.main, ...delegates.flatMap((delegate) => delegate.records)],
    // Orders an original before the sessions that resumed it.
    age: `${Number(firstValue(records, 'sessionId') !== id)} ${session.startedAt} ${session.endedAt} ${id}`,
  };
}

function read(files: SourceFile[]): Reading {
  const problems: Problem[] = [];
  const metas = readMetas(files.filter(isAgentMeta), problems);
  const logs = files.filter((file) => !isAgentMeta(file)).map((file) => readLog(file, problems));

  const unknown = new Map<string, number>();
  const summaries = new Map<unknown, string>();

  for (const record of logs.flatMap(({ records }) => records)) {
    if (record.type === 'summary') summaries.set(record.leafUuid, stringOf(record.summary));
    if (!knownTypes.has(stringOf(record.type))) tallyUnknown(unknown, record.type);
  }

  const counted = new Set<unknown>();
  const metaPaths = Map.groupBy(
    files.filter(isAgentMeta).map(({ path }) => path),
    agentIdOf,
  );

  const sessions = [...groupBySession(logs)]
    .map(([id, group]) => readSession(id, group, metas, summaries))
    .filter(({ session }) => session.turns.length > 0)
    .sort((first, second) => (first.age < second.age ? -1 : 1))
    .map(({ session, paths, billed }) => ({
      session: { ...session, ...sumUsage(responseUsages(billed, counted)) },
      paths: [...new Set([...paths, ...paths.flatMap((path) => metaPaths.get(agentIdOf(path)) ?? [])])],
    }));

  return { sessions, problems, unknownRecords: Object.fromEntries(unknown) };
}

/** Claude Code's own logs, from `~/.claude/projects`. */
export const claudeCode: Format = { name, detect, read };
