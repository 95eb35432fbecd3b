import { wordSet } from '../../model/word-set.ts';
import { anyOf, endOf, matchAt, matches } from '../patterns.ts';
import { spanEnding, type Span } from '../spans.ts';
import { isPlaceholder, readsAsWords } from './values.ts';

interface Rule {
  kind: string;
  /** It starts with fixed text, which is quick to search for, and ends with the value as its last group. */
  pattern: RegExp;
  accepts?(value: string): boolean;
}

const isOpaque = (value: string) => value.length >= 8 && !readsAsWords(value);

const rules: Rule[] = [
  {
    kind: 'url-password',
    // Digits and then a path are a port. A password may hold `@`, and so runs to the last one before the host.
    pattern:
      /:\/\/[^\s:/"'<>]{0,100}:(?!\d*[/?#,]|\$?\{)((?:[^\s"'<>`@/]|\/(?!\/)){0,200}?(?:@(?:[^\s"'<>`@/]{0,60}|[^\s"'<>`@.:]{1,30}(?=@\w{1,30}[\w-]{0,30}\.))){0,3})(?=@[\w[${])/g,
  },
  {
    kind: 'url-password',
    pattern: /:\/\/([\w-]{20,200})(?=(?::x-oauth-basic|:)?@\w)/g,
    accepts: isOpaque,
  },
  { kind: 'url-password', pattern: /(?<=\w):([^\s:"'`]{1,100})(?=@tcp\()/g },
  {
    kind: 'credentials',
    pattern:
      /authorization["'`\]]{0,2} ?[:=,]>? {0,8}["'`]?(?:bearer|basic|token|bot|apikey|key|ssws|negotiate|ntlm) +([\w.~+/=:|-]*[\w=/+-])/gi,
    accepts: (value) => !/^(?:\w*token|jwt|key|header|auth\w*|credentials|base64)$/i.test(value),
  },
  {
    kind: 'credentials',
    pattern: /authorization["']?: {0,8}["']?([\w.~+/=-]+)(?![\w.~+/=(-])/gi,
    accepts: (value) => value.length >= 16 && isOpaque(value),
  },
  { kind: 'credentials', pattern: /bearer +([\w.~+/=|-]*[\w=/+-])/gi, accepts: isOpaque },
  {
    kind: 'credentials',
    pattern: /Basic ([A-Za-z\d+/]{8,400}={0,2})/g,
    accepts: (value) => /^[!-~]+:[ -~]*$/.test(Buffer.from(value, 'base64').toString('latin1')),
  },
  {
    kind: 'webhook',
    pattern: /hooks\.(?:slack\.com\/(?:services|workflows|triggers)|zapier\.com\/hooks\/catch)\/([\w/-]{16,400})/g,
  },
  { kind: 'webhook', pattern: /\.com\/(?:api\/(?:v\d+\/)?webhooks\/\d+|webhookb2)\/([\w@/-]{16,400})/g },
  { kind: 'signature', pattern: /[?&;](?:sig|(?:X-Amz-|X-Goog-)?Signature)=([\w%+/=~-]{16,2000})/g },
  { kind: 'password', pattern: /IDENTIFIED (?:WITH \w+ )?BY ['"]([^'"\n]{1,200})/gi },
];

const anyRule = anyOf(
  [/:\/\/[^\s/]{0,300}[@:]/, /@tcp\(|authorization|bearer |basic |hooks|webhookb2|sig(?:nature)?=|identified |cookie/],
  'i',
);

const cookieHeader = /cookies?["'\]]{0,2}(?: ?[:=]| (?=["'])) ?\[?["'`]?(?=[\w.-]{1,100}=)/gi;
const cookie = /(?:; ?)?([\w.-]{1,100})=("[^\s;"]+"|[^\s;"'`\\]*)/y;
const cookieAttributes = wordSet('path domain expires max-age samesite priority');

function findCookies(text: string): Span[] {
  const spans: Span[] = [];

  for (let header, position = 0; (header = matchAt(cookieHeader, text, position));) {
    position = endOf(header);

    for (let pair; (pair = matchAt(cookie, text, position)); position = endOf(pair)) {
      const [, name = '', value = ''] = pair;
      const isSecret = value.length >= 6 && !cookieAttributes.has(name.toLowerCase()) && !isPlaceholder(value);
      if (isSecret) spans.push(spanEnding(pair, value, 'cookie'));
    }
  }

  return spans;
}

/** Credentials in URLs, headers and queries. */
export function findInRequests(text: string): Span[] {
  if (!anyRule.test(text)) return [];
  const spans = findCookies(text);

  for (const { kind, pattern, accepts } of rules) {
    for (const match of matches(pattern, text)) {
      const value = match.at(-1) ?? '';
      if (!isPlaceholder(value) && (accepts?.(value) ?? true)) spans.push(spanEnding(match, value, kind));
    }
  }

  return spans;
}
