import * as fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { feedOf } from '../../src/site/feed.ts';
import { hostileFields, markup, summaryOf } from './support.ts';

const site = { title: 'R&D', base: '/ai/' };

/** Each element's `href`, or else its text, by its path. Throws unless the feed is well formed. */
function read(xml) {
  const parser = new SaxesParser();
  const [found, path] = [{}, []];

  parser.on('opentag', ({ name, attributes }) => {
    path.push(name);
    (found[path.slice(1).join('/')] ??= []).push(attributes.href ?? '');
  });
  parser.on('text', (text) => found[path.slice(1).join('/')]?.splice(-1, 1, text));
  parser.on('closetag', () => path.pop());
  parser.write(xml).close();
  return found;
}

test('the feed holds the newest fifty, each with what Atom requires', () => {
  const summaries = Array.from({ length: 60 }, (_, index) => summaryOf(`s${index}`));
  summaries[1].endedAt = '2026-05-01T00:00:00.000Z';
  const feed = read(feedOf(summaries, site));

  for (const name of ['id', 'title', 'updated', 'link']) expect(feed[`entry/${name}`]).toHaveLength(50);
  expect(feed).toMatchObject({ title: ['R&D'], updated: ['2026-05-01T00:00:00.000Z'], 'author/name': ['R&D'] });
  expect(feed['entry/link'].at(-1)).toBe('/ai/s/s49/');
});

test('links are absolute where the address is known, and ids do not depend on it', () => {
  const [relative, absolute] = [undefined, 'https://example.com'].map((siteUrl) =>
    read(feedOf([summaryOf('a')], { ...site, siteUrl })),
  );

  expect(absolute['entry/link']).toEqual(['https://example.com/ai/s/a/']);
  expect(absolute['entry/id']).toEqual(relative['entry/id']);
});

test('markup stays text', () => {
  expect(read(feedOf([summaryOf('a', hostileFields)], site))['entry/title']).toEqual([markup]);
});

test('no text makes it malformed', async () => {
  const unit = fc.constantFrom('\0', '\x1b', '[', '0', 'm', '\ud800', '\uffff', '<', '&', '"', ']]>', '\r');

  await fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(read(feedOf([summaryOf('a', { title: text, project: text })], site)).entry).toHaveLength(1);
    }),
  );
});
