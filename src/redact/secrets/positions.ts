import { wordSet } from '../../model/text.ts';
import { detectionEnding, type Detection } from '../detections.ts';
import type { Search } from '../keywords.ts';
import { endOf, matchAt, matches, sequence } from '../patterns.ts';
import { appearanceOf } from './appearance.ts';
import { isMessage, isPlaceholder, readsAsWords } from './values.ts';

interface Rule {
  kind: string;
  keywords: string[];
  /** It ends with the value as its last group. */
  pattern: RegExp;
  accepts?(value: string): boolean;
}

const isOpaque = (value: string) => value.length >= 8 && !readsAsWords(value);

const quoted = /["']([^"'\n]{1,500})(?=["'])/;
const shellWord = /["']?((?<=["'])[^"'\n]{1,500}(?=["'])|(?<!["'])[^\s"'`|;&<>-][^\s"'`|;]{0,500})/;

const readsSecret =
  /(?=["']? ?\| ?(?:sudo -S|(?:sudo )?(?:chpasswd|(?:npx )?\w{1,20} secrets? (?:create|put|set)|ConvertTo-SecureString)|[^\n|]{0,200}(?:--password-stdin|--with-token)))/;

/** Places in a request, a command, a call or a file that hold a secret, even one that is a plain word. */
const rules: Rule[] = [
  {
    kind: 'credentials',
    keywords: ['authorization'],
    pattern:
      /authorization["'`\]]{0,2} ?[:=,]>? {0,8}["'`]?(?:bearer|basic|token|bot|apikey|key|ssws|negotiate|ntlm) +([\w.~+/=:|-]*[\w=/+-])/gi,
    accepts: (value) => !/^(?:\w*token|jwt|key|header|auth\w*|credentials|base64)$/i.test(value),
  },
  {
    kind: 'credentials',
    keywords: ['authorization'],
    pattern: /authorization["']?: {0,8}["']?([\w.~+/=-]+)(?![\w.~+/=(-])/gi,
    accepts: (value) => value.length >= 16 && isOpaque(value),
  },
  { kind: 'credentials', keywords: ['bearer '], pattern: /bearer +([\w.~+/=|-]*[\w=/+-])/gi, accepts: isOpaque },
  {
    kind: 'credentials',
    keywords: ['basic '],
    pattern: /Basic ([A-Za-z\d+/]{8,400}={0,2})/g,
    accepts: (value) => /^[!-~]+:[ -~]*$/.test(Buffer.from(value, 'base64').toString('latin1')),
  },
  {
    kind: 'signature',
    keywords: ['sig=', 'signature='],
    pattern: /(?:[?&;]|, )(?:sig|(?:X-Amz-|X-Goog-)?Signature)=([\w%+/=~-]{16,2000})/g,
  },
  {
    kind: 'api-key',
    keywords: ['appid=', 'code=', 'access=', 'ticket='],
    pattern: /[?&](?:appid|code|access|ticket)=([\w%+/=~.-]{20,2000})/gi,
    accepts: (value) => appearanceOf(value.replaceAll('%', '')) !== undefined,
  },
  {
    kind: 'cookie',
    keywords: ['.sid=', '_session=', 'sessionid=', 'sessid='],
    pattern: /(?:\.sid|_session|sessionid|sessid)=([\w%+/=.-]{20,2000})/gi,
    accepts: (value) => appearanceOf(value.replaceAll('%', '')) === 'random' || /^[a-f\d]{32}$/i.test(value),
  },
  { kind: 'password', keywords: ['pin is', 'pin:'], pattern: /\bPIN(?: is|:) (\d{4,8})\b/g },

  { kind: 'url-password', keywords: ['@tcp('], pattern: /(?<=\w):([^\s:"'`]{1,100})(?=@tcp\()/g },
  {
    kind: 'password',
    keywords: ['sudo -s', 'chpasswd', 'secret ', 'secrets ', 'securestring', '-stdin', '-with-token'],
    pattern: sequence(
      [/echo (?:-n )?|printf (?:["']?%s(?:\\n)?["']? )?|(?<=(?:^|\n|= ))(?=["'])/, shellWord, readsSecret],
      'g',
    ),
  },
  {
    kind: 'password',
    keywords: ['htpasswd', 'net user', 'http-basic.', 'redis-cli', 'add-mask'],
    pattern: sequence(
      [
        /htpasswd -[A-Za-z]{0,4}b[A-Za-z]{0,4} (?:(?<!n[A-Za-z]{0,4} )\S{1,200} )?\S{1,60} |net user \S{1,60} (?!\/)|config http-basic\.\S{1,60} \S{1,60} |redis-cli [^\n]{0,100}?\b(?:AUTH|auth) |::add-mask::/,
        shellWord,
      ],
      'g',
    ),
  },
  {
    kind: 'password',
    keywords: ['jdbc:oracle', 'sqlplus'],
    pattern: /(?:jdbc:oracle:\w{1,8}:|sqlplus (?:-\w )?)\w{1,60}\/([^\s@"'`]{1,200})/g,
  },
  // A line of .pgpass.
  {
    kind: 'password',
    keywords: [':543', ':643', ':*:*'],
    pattern: /(?<=[\w*]):(?:[56]43\d|\*):(?:\*|[A-Za-z_][\w-]{0,60}):(?:\*|[A-Za-z_][\w.@-]{0,60}):([^\s"'`]{1,200})/g,
  },
  {
    kind: 'password',
    keywords: ['identified '],
    pattern: /IDENTIFIED (?:WITH \w+ )?BY (?:['"]|(?=\w+;))([^'";\n][^'"\n]{0,200}?)(?=['"\n]|;$|(?<=BY \w+);|$)/gi,
  },
  // After a user's name.
  {
    kind: 'password',
    keywords: ['auth=', 'auth =', 'auth(', 'login(', 'getconnection(', 'credential('],
    pattern: sequence(
      [
        /auth ?= ?\(|(?:Basic|Digest)Auth\(|\blogin\(|NetworkCredential\(|getConnection\([^\n,]{1,200}, ?/,
        /[^\n,()]{1,100}, ?/,
        quoted,
      ],
      'g',
    ),
    accepts: (value) => !isMessage(value) && !/^(?:pass(?:word)?|pwd?)$/.test(value),
  },
  // Typed by a browser test or an `expect` script.
  {
    kind: 'password',
    keywords: ['fill(', 'type(', 'keys('],
    pattern: sequence(
      [
        /[Pp]assword(?:[^\n()]{0,30}\)\.(?:fill|type|send_?[Kk]eys)\(|(?<=(?:fill|type)\([^\n(),]{1,60})[^\n(),]{1,20}, ?)/,
        quoted,
      ],
      'g',
    ),
  },
  { kind: 'password', keywords: ['send "'], pattern: /assword:? ?\*?"[\s{]{1,20}send "([^"\\\n]{1,200})/g },
];

function searchBy({ kind, keywords, pattern, accepts }: Rule): Search {
  const find = (text: string) =>
    matches(pattern, text).flatMap((match) => {
      const value = match.at(-1) ?? '';
      return !isPlaceholder(value) && (accepts?.(value) ?? true) ? detectionEnding(match, value, kind) : [];
    });

  return { keywords, find };
}

const cookieHeader = /cookies?["'\]]{0,2}(?: ?[:=]| (?=["'])) ?\[?["'`]?(?=[\w.-]{1,100}=)/gi;
const cookie = /(?:; ?)?([\w.-]{1,100})=("[^\s;"]+"|[^\s;"'`\\]*)/y;
const cookieAttributes = wordSet('path domain expires max-age samesite priority');

function findCookies(text: string): Detection[] {
  const detections: Detection[] = [];

  for (let header, position = 0; (header = matchAt(cookieHeader, text, position));) {
    position = endOf(header);

    for (let pair; (pair = matchAt(cookie, text, position)); position = endOf(pair)) {
      const [, name = '', value = ''] = pair;
      const isSecret = value.length >= 6 && !cookieAttributes.has(name.toLowerCase()) && !isPlaceholder(value);
      if (isSecret) detections.push(detectionEnding(pair, value, 'cookie'));
    }
  }

  return detections;
}

export const positionSearches: Search[] = [{ keywords: ['cookie'], find: findCookies }, ...rules.map(searchBy)];
