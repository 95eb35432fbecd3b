import { wordSet } from '../../model/word-set.ts';
import type { Search } from '../landmarks.ts';
import { endOf, matchAt } from '../patterns.ts';
import { allOf, spanEnding, type Finder, type Span } from '../spans.ts';
import { finderBy, searchBy, type MarkedRule, type Rule } from './rules.ts';
import { isPlaceholder, readsAsWords } from './values.ts';

const isOpaque = (value: string) => value.length >= 8 && !readsAsWords(value);

const urlRules: Rule[] = [
  {
    kind: 'url-password',
    // Digits and then a path are a port. A password may hold `@`, and so runs to the last one before the host.
    pattern:
      /:\/\/[^\s:/"'<>]{0,100}:(?!\d*[/?,]|\$?\{)((?:[^\s"'<>`@/]|'(?=\w)|\/(?!\/)){0,200}?(?:@(?:[^\s"'<>`@/]{0,60}|[^\s"'<>`@.:]{1,30}(?=@\w{1,30}[\w-]{0,30}\.))){0,3})(?=@[\w[${])/g,
  },
  {
    kind: 'url-password',
    pattern: /:\/\/([\w-]{20,200})(?=(?::x-oauth-basic|:)?@\w)/g,
    accepts: isOpaque,
  },
];

const rules: MarkedRule[] = [
  { kind: 'url-password', landmarks: ['@tcp('], pattern: /(?<=\w):([^\s:"'`]{1,100})(?=@tcp\()/g },
  {
    kind: 'credentials',
    landmarks: ['authorization'],
    pattern:
      /authorization["'`\]]{0,2} ?[:=,]>? {0,8}["'`]?(?:bearer|basic|token|bot|apikey|key|ssws|negotiate|ntlm) +([\w.~+/=:|-]*[\w=/+-])/gi,
    accepts: (value) => !/^(?:\w*token|jwt|key|header|auth\w*|credentials|base64)$/i.test(value),
  },
  {
    kind: 'credentials',
    landmarks: ['authorization'],
    pattern: /authorization["']?: {0,8}["']?([\w.~+/=-]+)(?![\w.~+/=(-])/gi,
    accepts: (value) => value.length >= 16 && isOpaque(value),
  },
  { kind: 'credentials', landmarks: ['bearer '], pattern: /bearer +([\w.~+/=|-]*[\w=/+-])/gi, accepts: isOpaque },
  {
    kind: 'credentials',
    landmarks: ['basic '],
    pattern: /Basic ([A-Za-z\d+/]{8,400}={0,2})/g,
    accepts: (value) => /^[!-~]+:[ -~]*$/.test(Buffer.from(value, 'base64').toString('latin1')),
  },
  {
    kind: 'webhook',
    landmarks: ['hooks.'],
    pattern: /hooks\.(?:slack\.com\/(?:services|workflows|triggers)|zapier\.com\/hooks\/catch)\/([\w/-]{16,400})/g,
  },
  {
    kind: 'webhook',
    landmarks: ['webhook'],
    pattern: /\.com\/(?:api\/(?:v\d+\/)?webhooks\/\d+|webhookb2)\/([\w@/-]{16,400})/g,
  },
  {
    kind: 'signature',
    landmarks: ['sig=', 'signature='],
    pattern: /(?:[?&;]|, )(?:sig|(?:X-Amz-|X-Goog-)?Signature)=([\w%+/=~-]{16,2000})/g,
  },
  { kind: 'api-key', landmarks: ['appid='], pattern: /[?&]appid=([a-f\d]{32})\b/gi },
];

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

const findUrlPasswords = allOf(urlRules.map(finderBy));

export const findInUrls: Finder = (text) => (/:\/\/\S{1,500}@/.test(text) ? findUrlPasswords(text) : []);

/** Credentials in headers and queries. */
export const requestSearches: Search[] = [{ landmarks: ['cookie'], find: findCookies }, ...rules.map(searchBy)];
