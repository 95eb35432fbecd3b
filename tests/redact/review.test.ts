import { expect, test } from 'vitest';
import { countRedactions } from '../../src/redact/markers.ts';
import { itemsToReview } from '../../src/redact/review.ts';
import { noise, redactor, sessionOf } from './support.ts';

const replies = (...texts) => texts.map((text) => ({ type: 'text', text }));

test('markers are counted by kind and place, and a private key counts once', () => {
  const edge = (word) => `-----${word} ${'private key'.toUpperCase()}-----`;
  const key = [edge('BEGIN'), noise(64), noise(64, 1), edge('END')].join('\n');
  const given = sessionOf(replies('A_PASSWORD=one B_PASSWORD=two', key), { title: 'Ask jane@acme.com' });
  const { session, findings } = redactor.session(given);

  expect(countRedactions(session)).toEqual([
    { kind: 'email', anchor: null, count: 1 },
    { kind: 'password', anchor: 't3-1', count: 2 },
    { kind: 'private-key', anchor: 't3-2', count: 1 },
  ]);
  expect(countRedactions(session)).toEqual(findings);
});

test('hosts, addresses, names and random strings are listed with their places', () => {
  const session = sessionOf(
    replies(
      `ssh 10.2.3.4, then open https://wiki.corp.acme.com/a or http://buildbox:8080 with ${noise(24)}`,
      'Author: Jane Doe <[REDACTED:email]>\ndb.prod.internal is 10.2.3.4',
    ),
    { author: 'Sam' },
  );

  expect(itemsToReview(session).map(({ kind, value, anchors }) => [kind, value, ...anchors])).toEqual([
    ['internal-host', 'wiki.corp.acme.com', 't3-1'],
    ['internal-host', 'buildbox', 't3-1'],
    ['internal-host', 'db.prod.internal', 't3-2'],
    ['ip-address', '10.2.3.4', 't3-1', 't3-2'],
    ['name', 'Sam', null],
    ['name', 'Jane Doe', 't3-2'],
    ['random-string', noise(24), 't3-1'],
  ]);
});

test('ordinary text gives nothing to review', () => {
  const text = `http://localhost:3000 127.0.0.1 .env.local this.internal version 1.2.3.4 sha512-${noise(40)}/${noise(40)}`;
  expect(itemsToReview(sessionOf(replies(text, 'useAuthenticatedUserProfile', '3f9a1c2e'.repeat(5))))).toEqual([]);
});
