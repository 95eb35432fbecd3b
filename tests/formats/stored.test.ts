import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { omit } from '../../src/archive/omit.ts';
import { stored } from '../../src/formats/stored/index.ts';
import { writeStored } from '../../src/formats/stored/write.ts';
import { maxSubagentDepth } from '../../src/formats/limits.ts';
import { emptySession } from '../../src/model/session.ts';

const text = readFileSync(new URL('../fixtures/stored/version-1.json', import.meta.url), 'utf8');
const released = join(import.meta.dirname, '../fixtures/stored/released');
const read = (saved) => stored.read([{ path: 'a.json', text: saved }]);
const [{ session }] = read(text).sessions;
const withBlocks = (blocks) => ({ ...emptySession('a', 'codex'), turns: [{ number: 1, prompt: null, blocks }] });

function sortKeys(_, value) {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)));
}

it('always opens a file of version 1', () => {
  expect(session).toMatchObject({ format: 'claude-code', title: 'Pale crust', tags: { topic: 'bread' } });
  expect(session.turns[0].blocks[2].input[0].text).toBe('@@ -1,1 +1,1 @@\n-t = 180\n+t = 220');
});

it.each(globSync('*.json', { cwd: released }))('opens %s, written by the first release, whole', (name) => {
  const saved = readFileSync(join(released, name), 'utf8');
  const [{ session }] = read(saved).sessions;
  const rewritten = JSON.parse(writeStored(session), (key, value) => (key === 'requested' ? undefined : value));

  expect(rewritten).toEqual({ ...JSON.parse(saved), version: 2 });
  expect(read(writeStored(session)).sessions[0].session).toEqual(session);
  expect(writeStored(omit(session, { thinking: true, toolOutput: false, images: false }))).not.toMatch(
    /PRIVATE-ROW|1 failed/,
  );
});

it('migrates the injected messages and the moved and deleted files of version 1', () => {
  const open = (name) => read(readFileSync(join(released, 'migrated', name), 'utf8')).sessions[0].session;

  expect(open('copilot-terminal.json').turns[1]).toMatchObject({
    number: 2,
    prompt: null,
    notice: { kind: 'command-output', text: expect.stringContaining('3 passed') },
    blocks: [{ text: 'All pass.' }],
  });
  expect(open('codex-desktop.json').turns[0].prompt.text).toBe('Make the button blue.');
  expect(open('codex-patch.json').turns[0].blocks[0].input).toEqual([
    { type: 'diff', path: 'b.js', movedFrom: 'a.js', text: '@@\n-x\n+y' },
    { type: 'diff', path: 'c.js', change: 'deleted', text: '' },
  ]);
});

it('writes the same bytes whatever the order of keys', () => {
  expect(writeStored(JSON.parse(JSON.stringify(session, sortKeys)))).toBe(writeStored(session));
});

it('only adds lines as a session grows', () => {
  const earlier = writeStored({ ...session, turns: session.turns.slice(0, 2) });
  expect(writeStored(session).startsWith(earlier.replace(/\n\t\]\n\}\n$/, ''))).toBe(true);
});

it('reads any text back as it was', async () => {
  const anyText = fc.string({ unit: fc.constantFrom('\n', '\r', '"', '\\', '\ud800', '\0', 'é', ' ', 'a') });
  const tagName = fc.constantFrom('__proto__', 'text', 'tags', '1');

  await fc.assert(
    fc.property(anyText, tagName, (value, name) => {
      const blocks = [
        { type: 'subagent', prompt: value, blocks: [{ type: 'text', text: value }, { type: 'omitted' }] },
      ];
      const original = {
        ...withBlocks(blocks),
        id: `a${value}`,
        title: value,
        command: value,
        tags: { [name]: value },
      };
      const saved = writeStored(original);

      expect(stored.detect({ path: 'a.json', text: saved })).toEqual([original.id]);
      expect(read(saved).sessions[0].session).toEqual(original);
    }),
  );
});

it.each([
  ['minified', JSON.stringify(JSON.parse(text))],
  ['with sorted keys', JSON.stringify(JSON.parse(text), sortKeys, 4)],
  ['with a time in another zone', text.replace('2026-03-04T09:00:00.000Z', '2026-03-04 14:30:00+05:30')],
  ['with CRLF', text.replaceAll('\n', '\r\n')],
])('reads a file %s', (_, saved) => {
  expect(stored.detect({ path: 'a.json', text: saved })).toEqual([session.id]);
  expect(read(saved).sessions[0].session).toEqual(session);
});

it('takes the most complete of two copies', () => {
  const shorter = { path: 'a.json', text: writeStored({ ...session, turns: session.turns.slice(0, 1) }) };
  expect(stored.read([shorter, { path: 'b.json', text }]).sessions).toEqual([{ session, paths: ['b.json', 'a.json'] }]);
});

it('does not detect other JSON, even if it holds a session', () => {
  expect(stored.detect({ path: 'a.json', text: `{"example":${text}}` })).toBeUndefined();
});

describe('refuses, without quoting it, a file with', () => {
  const nested = (depth) => (depth === 0 ? [] : [{ type: 'subagent', prompt: null, blocks: nested(depth - 1) }]);

  it.each([
    ['a later version', text.replace('"version": 1', '"version": 3'), /version 3.*Upgrade/],
    ['a comment above', `// PRIVATE\n${text}`, /not valid JSON/],
    ['its end cut off', text.slice(0, 500), /cut off/],
    ['a merge conflict', text.replace('\t"title"', '<<<<<<< PRIVATE\n\t"title"'), /merge conflict/],
    ['a bad time', writeStored({ ...session, startedAt: '2026-02-30T00:00:00Z' }), /startedAt should be a time/],
    ['a negative count', writeStored({ ...session, usage: { ...session.usage, input: -1 } }), /usage.input/],
    ['turns out of order', writeStored({ ...session, turns: session.turns.toReversed() }), /numbers that rise/],
    ['an unknown field', writeStored({ ...session, PRIVATE: 1 }), /does not belong/],
    ['a missing field', text.replace('"title": "Pale crust",', ''), /title is missing/],
    ['an unknown block', writeStored(withBlocks([{ type: 'PRIVATE' }])), /turns.0.blocks.0.type/],
    ['a false image', writeStored(withBlocks([{ type: 'image', mediaType: 'text/html', data: null }])), /media type/],
    ['bad base64', writeStored(withBlocks([{ type: 'image', mediaType: 'image/png', data: '"PRIVATE' }])), /base64/],
    ['deep nesting', writeStored(withBlocks(nested(maxSubagentDepth + 1))), /nests subagents/],
  ])('%s', (_, saved, message) => {
    expect(stored.detect({ path: 'a.json', text: saved })).toBeDefined();
    expect(read(saved)).toMatchObject({ sessions: [], problems: [{ message: expect.stringMatching(message) }] });
    expect(read(saved).problems[0].message).not.toContain('PRIVATE');
  });

  it('but not nesting at the limit', () => {
    expect(read(writeStored(withBlocks(nested(maxSubagentDepth)))).problems).toEqual([]);
  });
});
