export interface SiteAddress {
  /** Starts and ends with a slash. */
  base: string;
  /** An origin, such as `https://ai.example.com`. */
  siteUrl?: string | undefined;
}

export function sessionPath(base: string, id: string, anchor?: string): string {
  return `${base}s/${id}/${anchor ? `#${anchor}` : ''}`;
}

/** Absolute where the site's address is known, and otherwise from the root of its host. */
export function permalink({ base, siteUrl = '' }: SiteAddress, id: string, anchor?: string): string {
  return siteUrl + sessionPath(base, id, anchor);
}
