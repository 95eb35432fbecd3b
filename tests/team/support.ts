import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openArchive } from '../../src/archive/open.ts';
import { loadOptions } from '../../src/options/load.ts';
import { addSessions } from '../../src/team/add.ts';
import { hidePart, undoHides } from '../../src/team/hide.ts';
import { removeSessions } from '../../src/team/remove.ts';
import { assistant, chain, jsonl, user } from '../formats/native-logs.ts';
import { readFiles, temporaryFolder } from '../support/files.ts';

/** The records of a Claude Code log whose times advance. A turn is a prompt, or `[prompt, ...records]`. */
export function records(sessionId, turns, common = {}) {
  const messages = turns.flatMap((turn, index) => {
    const usage = { input_tokens: 10, output_tokens: 1 };
    const reply = assistant(`Done: ${turn}`, { id: `m${index} ${turn}`, usage });
    return Array.isArray(turn) ? [user(turn[0]), ...turn.slice(1)] : [user(turn), reply];
  });
  return chain(messages, { sessionId, ...common });
}

/** A folder that holds one such log. */
export function log(sessionId, turns, common) {
  return temporaryFolder({ 'log.jsonl': jsonl('', records(sessionId, turns, common)).text });
}

/** A site, and the team's commands as run in it. `rules` stands in for its options file, and may be changed. */
export function teamSite(files = {}) {
  const root = temporaryFolder(files);
  const rules = {};
  const options = async (source) => ({ ...(await loadOptions({ site: root, source })), ...rules });
  const open = async () => ({ options: await options(), archive: await openArchive(await options()) });
  const storedPath = (id) => join(root, 'content', 'ada', 'bakery', `${id}.json`);

  return {
    root,
    rules,
    open,
    options,
    storedPath,
    add: async (source, request) => addSessions(await options([source].flat()), { author: 'Ada', ...request }),
    remove: async (id) => removeSessions(await open(), [id]),
    hide: async (id, request) => hidePart(await open(), id, request),
    unhide: async (id, request = {}) => undoHides(await open(), id, request),
    load: async (id) => (await open()).archive.load(id),
    ids: async () => (await open()).archive.summaries().map(({ id }) => id),
    prompts: async (id) =>
      (await open()).archive.load(id).turns.map(({ number, prompt }) => `${number} ${prompt?.text}`),
    holding: (text) => [...readFiles(root)].filter(([, bytes]) => bytes.includes(text)).map(([path]) => path),

    editByHand(id, change) {
      const session = JSON.parse(readFileSync(storedPath(id), 'utf8'));
      change(session);
      writeFileSync(storedPath(id), JSON.stringify(session, null, 2));
    },
  };
}

export const redacting = (patterns, allow = []) => ({
  patterns: patterns.map(({ source, flags }) => ({ source, flags })),
  allow: allow.map(({ source, flags }) => ({ source, flags })),
});

export const turnsFrom = (first, last) => (number) => first <= number && number <= last;
