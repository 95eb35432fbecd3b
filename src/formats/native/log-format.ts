import { emptySession, type Session, type ToolCall } from '../../model/session.ts';
import { partText } from '../../model/walk.ts';
import type { Format, Problem, ReadSession, SourceFile } from '../format.ts';
import { firstRecord, type JsonObject, recordsOf } from '../json-lines.ts';
import { withoutWrappers } from '../user-text.ts';
import { conversationOf } from './conversation.ts';
import type { History } from './repeats.ts';
import { callsOf, emptyThread, promptsOf, type SubagentThread, type Thread, wordsOf } from './thread.ts';
import { countUnknownRecords } from './values.ts';

export interface ParsedFile extends SourceFile {
  records: JsonObject[];
}

/** The work of one agent: a session's main one, or a subagent that has a log of its own. */
export interface AgentLog extends Thread {
  id: string;
  paths: string[];
  /** What the log says of its session. Empty values are passed over. */
  details: Partial<Record<'title' | 'cwd' | 'project' | 'branch' | 'repositoryUrl', string | undefined>>;
  /** The session that this one was forked from. */
  originId?: string | undefined;
  /** For a subagent: the agent that started it, its own name, and what else than its id a starter may know it by. */
  parentId?: string | undefined;
  name?: string;
  alias?: string;
  /** The calls that started subagents with logs of their own, by the subagent's id or alias. */
  starters: Map<string, ToolCall>;
  /** Subagents that are recorded within this log. */
  subagents: SubagentThread[];
  /** The type of each record that the reader does not know. */
  unknownTypes: unknown[];
}

export interface LogReader {
  name: string;
  provider: string;
  /** As `Format.detect`, given the file's first record. */
  detect(first: JsonObject, file: SourceFile): (string | undefined)[] | undefined;
  /** How a file opens, so that one whose first record is broken is still known, and reported. */
  opening?: RegExp;
  /** A fork copies its origin's entries with their exact times. */
  hasForks?: boolean;
  read(files: ParsedFile[]): AgentLog[];
}

export function emptyLog(id: string, ...paths: string[]): AgentLog {
  return { ...emptyThread(), id, paths, details: {}, starters: new Map(), subagents: [], unknownTypes: [] };
}

/** One log for each id: the copy with the most in it. */
function mostCompleteCopies(logs: AgentLog[]): AgentLog[] {
  const results = (log: AgentLog) => callsOf(log).filter(({ outcome }) => outcome).length;
  const size = (log: AgentLog) => log.entries.length + log.requests.length + results(log);

  return [...Map.groupBy(logs, ({ id }) => id).values()].map((copies) => {
    const mostComplete = copies.reduce((best, copy) => (size(copy) > size(best) ? copy : best));
    const known = [...copies, mostComplete].flatMap(({ details }) =>
      Object.entries(details).filter(([, value]) => value),
    );
    const paths = [...new Set([mostComplete, ...copies].flatMap((copy) => copy.paths))];
    return { ...mostComplete, paths, details: Object.fromEntries(known) };
  });
}

/** Finds each subagent's call by what the call's result names, or else by its prompt. */
function subagentsOf({ root, descendants }: Family<AgentLog>): SubagentThread[] {
  const logs = [root, ...descendants];
  const starters = new Map(logs.flatMap((log) => [...log.starters]));
  const namedCall = ({ id, alias = '' }: AgentLog) => starters.get(id) ?? (alias ? starters.get(alias) : undefined);

  const taken = new Set(descendants.map(namedCall));
  const open = logs.flatMap(callsOf).filter((call) => call.kind === 'task' && !taken.has(call));
  const byPrompt = Map.groupBy(open.reverse(), ({ input: [prompt] }) => prompt && partText(prompt));

  const separate = descendants.map((log): SubagentThread => {
    const call = namedCall(log) ?? byPrompt.get(withoutWrappers(promptsOf(log)[0]?.text ?? ''))?.pop();
    return { ...log, name: log.name ?? '', call };
  });
  return [...logs.flatMap((log) => log.subagents), ...separate];
}

/** Marks a log's entries so that a fork's copies are known, and drops the tokens that an earlier log has counted. */
function markRepeats(log: AgentLog, counted: Set<string>): void {
  for (const timed of log.entries) if (timed.at) timed.key = `${timed.at} ${wordsOf(timed.entry)}`;

  const threads = [log, ...log.subagents];
  for (const thread of threads) thread.requests = thread.requests.filter((used) => !counted.has(JSON.stringify(used)));
  for (const used of threads.flatMap(({ requests }) => requests)) if (used.at) counted.add(JSON.stringify(used));
}

function sessionsOf({ name, provider, hasForks }: LogReader, logs: AgentLog[]): ReadSession[] {
  const history: History = new Map();
  const counted = new Set<string>();

  return familiesOf(logs, ({ parentId = '' }) => parentId).flatMap((family): ReadSession[] => {
    const { root, descendants } = family;
    const { id, originId, parentId } = root;
    if (hasForks) markRepeats(root, counted);

    const conversation = conversationOf(id, root, subagentsOf(family), history);
    const continues = [...new Set([...(conversation.continues ?? []), ...(originId ? [originId] : [])])];
    const session: Session = {
      ...emptySession(id, name),
      ...conversation,
      ...root.details,
      provider,
      ...(continues.length > 0 && { continues }),
    };

    const paths = [...new Set([root, ...descendants].flatMap((log) => log.paths))];
    return session.turns.length > 0 || session.movedAnchors ? [{ session, paths, ...(parentId && { parentId }) }] : [];
  });
}

// Each reader is asked about a file in turn, and its first record may be the whole of it.
const firstRecords = new WeakMap<SourceFile, JsonObject | undefined>();

/** The format of an agent that logs JSON. Where it has forks, `read` gives each after its origin. */
export function logFormat(reader: LogReader): Format {
  return {
    name: reader.name,

    detect(file) {
      if (!firstRecords.has(file)) firstRecords.set(file, firstRecord(file.text));
      const first = firstRecords.get(file);

      const keys = first && reader.detect(first, file)?.flatMap((key) => key || []);
      return keys ?? (reader.opening?.test(file.text.slice(0, 1000)) ? [file.path] : undefined);
    },

    read(files) {
      const problems: Problem[] = [];
      const parsed = files.map((file) => ({ ...file, records: recordsOf(file, problems) }));
      const logs = mostCompleteCopies(reader.read(parsed).filter(({ id }) => id));
      const unknownRecords = countUnknownRecords(logs.flatMap(({ unknownTypes }) => unknownTypes));
      return { sessions: sessionsOf(reader, logs), problems, unknownRecords };
    },
  };
}

export interface Family<Log> {
  root: Log;
  descendants: Log[];
}

/** The logs of each session. A subagent whose parent is absent heads a session of its own. */
export function familiesOf<Log extends { id: string }>(logs: Log[], parentIdOf: (log: Log) => string): Family<Log>[] {
  const ids = new Set(logs.map(({ id }) => id));
  const children = Map.groupBy(logs, parentIdOf);
  const placed = new Set<Log>();

  // Logs that name each other as parents have no root, so any of them will do once the roots are used up.
  return [...logs.filter((log) => !ids.has(parentIdOf(log))), ...logs].flatMap((root) => {
    if (placed.has(root)) return [];
    const family = new Set([root]);

    for (const member of family) {
      placed.add(member);
      for (const child of children.get(member.id) ?? []) if (!placed.has(child)) family.add(child);
    }

    return [{ root, descendants: [...family].slice(1) }];
  });
}
