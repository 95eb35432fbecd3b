/** Each URL pattern, and the file in routes/ that renders it. */
export const routes: Record<string, string> = {
  '/': 'list.astro',
  '/s/[id]/[...page]': 'session.astro',
  '/s/[id]/parts/rest/[part]': 'part.astro',
};
