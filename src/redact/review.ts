import { stripColours } from '../model/text.ts';
import type { Session } from '../model/session.ts';
import { looksRandom } from './secrets/values.ts';
import { mapStrings } from './strings.ts';

export type ReviewKind = 'internal-host' | 'ip-address' | 'name' | 'random-string';

/** Something that redaction leaves, and that a person may not want to show outside the team. */
export interface ReviewItem {
  kind: ReviewKind;
  /** Transcript text, to be escaped like any other. */
  value: string;
  /** Each block or turn that holds it, in order; null for the session's metadata. */
  anchors: (string | null)[];
  count: number;
}

interface Check {
  kind: ReviewKind;
  /** The value is the first group, or else the whole match. */
  pattern: RegExp;
  accepts?(value: string): boolean;
}

const fullName = String.raw`(\p{Lu}[\p{L}'-]{1,30}(?: (?:van |von |de |der )?\p{Lu}[\p{L}'-]{1,30}){1,3})`;
const isPerson = (name: string) => !/\b(?:Claude|Codex|Copilot|Cursor|Bot|Actions|Team|Inc|User|Name)\b/.test(name);

const checks: Check[] = [
  {
    kind: 'internal-host',
    pattern:
      /(?<![\w.-])(?:[a-z\d][a-z\d-]{0,62}\.){1,8}(?:internal|intranet|corp|lan|localdomain|home\.arpa|ts\.net|cluster\.local|(?:internal|corp|intranet|rds|vpn)(?:\.[a-z\d-]{2,62}){0,3}\.(?:com|net|org|io|dev))(?![\w(-]|\.\w)/g,
    accepts: (host) => !/^(?:this|self|host\.docker|java|jdk|com|org)\./.test(host),
  },
  // Without a scheme or a login before them, these would be file names and words.
  {
    kind: 'internal-host',
    pattern: /(?:https?:\/\/|\bssh \w{1,32}@)((?:[a-z\d-]{1,63}\.){1,8}local|[a-z][a-z\d-]{2,62})(?![\w@-]|\.\w)/g,
    accepts: (host) => !/^(?:localhost|host|example|www)$/.test(host),
  },
  {
    kind: 'ip-address',
    pattern: /(?<![\w.-]|[Vv]ersion[ =:"]{1,4})(?:\d{1,3}\.){3}\d{1,3}(?![\w-]|\.\w)/g,
    // Loopback, masks and the ranges for documentation say nothing about a network.
    accepts: (address) =>
      address.split('.').every((part) => Number(part) < 256 && !/^0\d/.test(part)) &&
      !/^(?:0|127|255|192\.0\.2|198\.51\.100|203\.0\.113)\./.test(address),
  },
  {
    kind: 'ip-address',
    pattern: /(?<![\w:])(?:[23][\da-f]{3}|f[cd][\da-f]{2})(?::[\da-f]{0,4}){2,7}(?![\w:])/g,
    accepts: (address) => !address.startsWith('2001:db8:') && /::|(?::\w+){7}/.test(address),
  },
  {
    kind: 'name',
    pattern: new RegExp(
      String.raw`(?:\b(?:[Aa]uthor|Committer|[Mm]aintainer|[Aa]ssignee|[Rr]eviewer|\w{1,12}-[Bb]y|user\.name|(?:full|display|real)_?[Nn]ame)["']?[:= ] {0,12}["']?|@author |\b[Mm]y name is |(?:©|\([Cc]\)) [\d-]{4,9},? )${fullName}`,
      'gu',
    ),
    accepts: isPerson,
  },
  {
    kind: 'name',
    pattern: new RegExp(String.raw`(?<!\p{L})${fullName} [<(]\[REDACTED:email\]`, 'gu'),
    accepts: isPerson,
  },
  {
    kind: 'random-string',
    pattern: /(?<![\w+-]|base64,)[\w+-]{20,200}={0,2}(?![\w+-])(?<!(?:sha\d{1,3}-|base64,)[\w+/=-]{1,400})/g,
    accepts: (value) => looksRandom(value) && !/^(?:toolu|call|msg|req|resp|chatcmpl)[_-]/.test(value),
  },
];

/** What is still worth a look in a redacted session before it is shared outside: by kind, then by first place. */
export function itemsToReview(session: Session): ReviewItem[] {
  const items = new Map<string, Omit<ReviewItem, 'anchors'> & { anchors: Set<string | null> }>();

  function add(kind: ReviewKind, value: string, anchor: string | null) {
    const item = items.get(value) ?? { kind, value, anchors: new Set(), count: 0 };
    item.anchors.add(anchor);
    item.count++;
    items.set(value, item);
  }

  if (session.author) add('name', session.author, null);

  mapStrings({ ...session, id: '', agentId: '', author: null }, (text, { anchor }) => {
    const plain = stripColours(text);
    for (const { kind, pattern, accepts } of checks) {
      for (const [whole, value = whole] of plain.matchAll(pattern)) {
        if (accepts?.(value) ?? true) add(kind, value, anchor);
      }
    }
    return text;
  });

  const rank = (item: Pick<ReviewItem, 'kind'>) => checks.findIndex(({ kind }) => kind === item.kind);
  return [...items.values()].map((item) => ({ ...item, anchors: [...item.anchors] })).sort((a, b) => rank(a) - rank(b));
}
