import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../support/files.ts';
import { agent, transcript, user } from './specstory-support.ts';

const script = fileURLToPath(new URL('../../scripts/check-words.js', import.meta.url));

function check(part) {
  const cwd = temporaryFolder({
    'in/a.md': transcript([user('Count frames in /Users/dana/hive'), agent('Use the code hunter2 for twelve')]),
    'site/s/abc/index.html': '<main><p>Count <b>fra</b>mes in ~/hive</p><p>Use the code [REDACTED:x] for</p></main>',
    'site/s/abc/parts/2/index.html': `<main>${part}</main>`,
  });

  return spawnSync(process.execPath, [script, 'in', 'site'], { cwd, encoding: 'utf8' });
}

it('passes a site that has every word, redactions aside', () => {
  expect(check('twelve')).toMatchObject({ status: 0, stdout: expect.stringContaining('100.00%') });
});

it('fails a site that lacks a word, and names it', () => {
  expect(check('eleven')).toMatchObject({ status: 1, stdout: expect.stringContaining('missing: twelve\n') });
});
