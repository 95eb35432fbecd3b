import { expect, test } from 'vitest';
import { parentIdIn, siteAddress } from '../../src/push/confluence/connect.ts';

const hosts = ['example.com', 'pages', 'spaces', 'display', 'wiki', 'pages:8443'];

test.each(hosts)('the host %s is kept, and only the path is cut', (host) => {
  const site = `https://${host}`;

  for (const path of ['', '/', '/wiki', '/wiki/', '/wiki/spaces/ENG/pages/12/Title'])
    expect(siteAddress(site + path, true)).toBe(`${site}/wiki`);
  expect(siteAddress(`${site}/team`, true)).toBe(`${site}/team/wiki`);

  for (const context of ['', '/confluence']) {
    for (const path of ['', '/', '/display/ENG/Title', '/pages/viewpage.action?pageId=12', '/spaces/ENG/overview'])
      expect(siteAddress(site + context + path, false)).toBe(site + context);
  }
});

test("a parent's id comes from the path or the query of its link", () => {
  for (const link of ['12', 'https://pages/7/pages/12/Title', 'https://pages/7/pages/viewpage.action?pageId=12#top'])
    expect(parentIdIn(link)).toBe('12');
  expect(() => parentIdIn('https://pages/7')).toThrow('--parent');
});
