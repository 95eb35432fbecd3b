// Checks that every session of a folder exports in every format, and that the stand-ins for Confluence and Notion
// accept it and read back the same text. Nothing leaves this machine.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { openSite } from '../src/cli/site.ts';
import { excerptOf } from '../src/export/excerpt.ts';
import { wikiMaxOutput } from '../src/export/selection.ts';
import { targets } from '../src/export/targets.ts';
import { readMarkdown } from '../tests/export/markdown-reader.ts';
import { letters, link, documentFor, textOfDocument, textOfNodes } from '../tests/export/sessions.ts';
import { startDestination } from '../tests/push/destination.ts';
import { checkChildren, textOfBlocks } from '../tests/push/stand-ins/notion-rules.ts';
import { readStorage } from '../tests/push/stand-ins/storage-rules.ts';
import { removeTemporaryFolders, temporaryFolder } from '../tests/support/files.ts';

function longTables(nodes) {
  return nodes.flatMap(({ type, children = [] }) =>
    type === 'table' && children.length > 100 ? [children] : longTables(children),
  );
}

/** Notion writes out the numbers of a list that does not start at 1, and repeats the header of a table that goes on. */
function notionLetters({ turns }) {
  const headers = longTables(turns.flat()).map(([header]) => letters(textOfNodes([header])));
  return (text) =>
    headers.reduce((rest, header) => rest.replaceAll(header, ''), letters(text.replace(/^(↳ )*(\d+\. )+/gm, '')));
}

/** Markdown quotes what a fold holds, and a rule in a quote is written as dashes. */
const markdownLetters = (text) => letters(text.replaceAll('———', ''));

function checkText(read, sent, comparable = letters) {
  const [actual, expected] = [comparable(read), comparable(sent)];
  if (actual === expected) return;

  let at = 0;
  while (actual[at] === expected[at]) at += 1;
  const around = (text) => JSON.stringify(text.slice(Math.max(0, at - 30), at + 30));
  throw new Error(`read ${around(actual)} for ${around(expected)}`);
}

/** What to ask of each format's file. */
const fileChecks = {
  md: (text, document) =>
    checkText(readMarkdown(text).text, document.title + textOfDocument(document), markdownLetters),
  html: (text) => assert.match(text, /^<!doctype html>/i),
  json: (text, _, session) => assert.equal(JSON.parse(text).turns.length, session.turns.length),
  confluence: (text, document) => checkText(readStorage(text).text, document.title + textOfDocument(document)),

  notion(text, document) {
    const batches = JSON.parse(text).requests.map(({ children }) => children);
    for (const batch of batches) checkChildren(batch);
    checkText(textOfBlocks(batches.flat()), textOfDocument(document), notionLetters(document));
  },
};

async function checkExport(format, session) {
  const selection = { maxOutput: targets[format].maxOutput };
  const text = await targets[format].write(excerptOf(session, link, selection), { edition: 'dataCenter' });
  fileChecks[format](text, documentFor(session, selection), session);
}

async function checkPush(kind, session) {
  const wiki = await startDestination(kind);

  try {
    await wiki.push(session);
    assert.deepEqual(wiki.faults(), []);

    // Each part ends with the closing, and the first also counts the others.
    const { head, turns, closing } = documentFor(session, { maxOutput: wikiMaxOutput });
    const ending = textOfNodes(closing).trim();
    const bodies = wiki.pages().map(({ text }) => text.slice(0, text.lastIndexOf(ending)));
    const read = bodies.map((body) => body.replace(/This session goes on in \d+ child pages?\.\s*$/, ''));
    checkText(
      read.join('\n'),
      textOfNodes([...head, ...turns.flat()]),
      kind === 'notionPage' ? notionLetters({ turns }) : letters,
    );

    const writes = wiki.writes().length;
    await wiki.push(session);
    assert.equal(wiki.writes().length, writes, 'a second push wrote');
  } finally {
    wiki.close();
  }
}

const checks = [
  ...Object.keys(targets).map((format) => [`export ${format}`, (session) => checkExport(format, session)]),
  ...['cloud', 'dataCenter', 'notionPage'].map((kind) => [`push ${kind}`, (session) => checkPush(kind, session)]),
];

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: node scripts/check-exports.js <folder of transcripts>');
  process.exit(2);
}

process.on('exit', removeTemporaryFolders);
const { archive } = await openSite({ site: temporaryFolder(), source: [resolve(folder)] });
const ids = archive.summaries().map(({ id }) => id);
if (ids.length === 0) process.exitCode = 1;

for (const [name, check] of checks) {
  let passed = 0;

  for (const id of ids) {
    try {
      await check(archive.load(id));
      passed += 1;
    } catch (error) {
      console.error(`${id}: ${name}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  console.log(`${name}: ${passed} of ${ids.length}`);
}
