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

/** The numbers in an anchor such as `t3-5`, or null for any other text. */
export function anchorNumbers(anchor: string): number[] | null {
  return /^t\d+(-\d+)*$/.test(anchor) ? anchor.slice(1).split('-').map(Number) : null;
}

/** Where an anchor has moved to, if it or one above it is among a session's `movedAnchors`. */
export function movedTarget(anchor: string, moved: Record<string, string>): string | undefined {
  for (let end = anchor.length; end > 0; end = anchor.lastIndexOf('-', end - 1)) {
    const target = moved[anchor.slice(0, end)];
    if (target) return target + anchor.slice(end);
  }

  return undefined;
}

/** The index of the page that shows an anchor, given the anchor that each page starts with. */
export function pageOfAnchor(anchor: string, firstAnchors: string[]): number {
  const wanted = anchorNumbers(anchor) ?? [];

  const startsNoLater = (first: string) => {
    const differences = anchorNumbers(first)?.map((number, depth) => number - (wanted[depth] ?? 0));
    return (differences?.find(Boolean) ?? 0) <= 0;
  };

  return Math.max(0, firstAnchors.findLastIndex(startsNoLater));
}
