/** Each URL pattern, and the file in routes/ that renders it. */
export const routes: Record<string, string> = {
  '/': 'list.astro',
  '/page/[page]': 'list.astro',
  '/trivial/[...page]': 'list.astro',
  '/insights': 'insights.astro',
  '/compare': 'compare.astro',
  '/pages': 'write-ups.astro',
  '/pages/[first]/[...rest]': 'write-up.astro',
  '/write-ups.json': 'write-up-sources.ts',
  '/not-found': 'not-found.astro',
  '/search': 'search.astro',
  '/s/[id]/[...page]': 'session.astro',
  '/s/[id]/parts/rest/[part]': 'part.astro',
};
