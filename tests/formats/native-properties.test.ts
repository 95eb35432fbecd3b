import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { claudeCode } from '../../src/formats/claude-code/index.ts';
import { codex } from '../../src/formats/codex/index.ts';
import { formats } from '../../src/formats/index.ts';
import { sessionSchema } from '../../src/formats/stored/schema.ts';
import { walkSession } from '../../src/model/walk.ts';
import * as agents from './agents/logs.ts';
import { call, chain, claudeRecords, codexRecords, jsonl, rollout, use } from './native-logs.ts';

/** Every object or array below a value, with each of its keys. */
function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

function agentRow(name, records) {
  const nestable = JSON.parse(JSON.stringify(records).replaceAll(/"rye(\\?")/g, '"NESTED$1'));
  return [name, formats.find((format) => format.name === name), records, nestable];
}

describe.each([
  ['Claude Code', claudeCode, claudeRecords, chain([use('t', 'order', { flour: 'NESTED' })])],
  ['Codex', codex, codexRecords, rollout([call('c', 'order', { flour: 'NESTED' })])],
  agentRow('gemini', agents.gemini()),
  agentRow('copilot-cli', agents.copilotCli()),
  agentRow('copilot-chat', agents.copilotChat()),
  agentRow('opencode', agents.openCode().slice(0, 1)),
  agentRow('opencode', [agents.openCodeVersion2()]),
  agentRow('cursor', agents.cursor()),
  agentRow('pi', agents.pi()),
])('a %s log', (_, format, records, nestable) => {
  const { path, text } = jsonl('log.jsonl', records);
  const read = (saved) => format.read([{ path, text: saved }]);
  const [{ session: whole }] = read(text).sessions;

  it('keeps the anchors of its finished turns in any prefix', async () => {
    const anchored = (turns) =>
      [...walkSession({ turns })].map(({ anchor, block }) => [anchor, block.name ?? block.text]);

    await fc.assert(
      fc.property(fc.nat(text.length), (length) => {
        const finished = read(text.slice(0, length)).sessions[0]?.session.turns.slice(0, -1) ?? [];
        const expected = whole.turns.slice(0, finished.length);

        expect(finished.map(({ prompt }) => prompt)).toEqual(expected.map(({ prompt }) => prompt));
        expect(anchored(finished)).toEqual(anchored(expected));
      }),
      { numRuns: 300 },
    );
  });

  it('gives a well-typed session whatever any field holds', async () => {
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom('__proto__', -1, 1e300, [null], { toString: 1 }),
    );

    await fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(), value), { minLength: 5, maxLength: 40 }), (changes) => {
        const changed = structuredClone(records);
        const places = placesIn(changed);

        for (const [index, replacement] of changes) {
          const [holder, key] = places[index % places.length];
          holder[key] = replacement;
        }

        const file = jsonl(path, changed);
        format.detect(file);
        for (const { session } of format.read([file]).sessions)
          expect(sessionSchema.parse(session)).toStrictEqual(session);
      }),
      { numRuns: 300 },
    );
  });

  it.each([
    ['CRLF', (saved) => saved.replaceAll('\n', '\r\n')],
    ['CR', (saved) => saved.replaceAll('\n', '\r')],
    ['blank lines and trailing spaces', (saved) => `\n${saved.replaceAll('\n', ' \n\n')}`],
    ['no last line end', (saved) => saved.trimEnd()],
    ['a note above', (saved) => `Saved on Friday\n${saved}`],
  ])('reads the same with %s', (_, save) => {
    expect(format.detect({ path, text: save(text) })).toContain(whole.id);
    expect(read(save(text)).sessions[0].session).toEqual(whole);
  });

  it('survives arguments nested without end', () => {
    const nested = jsonl(path, nestable).text.replaceAll(/\\?"NESTED\\?"/g, '['.repeat(1e5) + ']'.repeat(1e5));
    expect(JSON.stringify(read(nested).sessions)).toContain('nested too deeply');
  });
});
