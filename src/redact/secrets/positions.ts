import { sequence } from '../patterns.ts';
import { searchBy, type MarkedRule } from './rules.ts';
import { isJumbled, isMessage } from './values.ts';

const quoted = /["']([^"'\n]{1,500})(?=["'])/;
const shellWord = /["']?((?<=["'])[^"'\n]{1,500}(?=["'])|(?<!["'])[^\s"'`|;&<>-][^\s"'`|;]{0,500})/;

const readsSecret =
  /(?=["']? ?\| ?(?:sudo -S|(?:sudo )?(?:chpasswd|(?:npx )?\w{1,20} secrets? (?:create|put|set)|ConvertTo-SecureString)|[^\n|]{0,200}(?:--password-stdin|--with-token)))/;

/** Secrets that have no name, and are known by their place in a command, a call or a file. */
const rules: MarkedRule[] = [
  {
    kind: 'password',
    landmarks: ['sudo -s', 'chpasswd', 'secret ', 'secrets ', 'securestring', '-stdin', '-with-token'],
    pattern: sequence(
      [/echo (?:-n )?|printf (?:["']?%s(?:\\n)?["']? )?|(?<=(?:^|\n|= ))(?=["'])/, shellWord, readsSecret],
      'g',
    ),
  },
  {
    kind: 'password',
    landmarks: ['htpasswd', 'net user', 'http-basic.', 'redis-cli', 'add-mask'],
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
    landmarks: ['jdbc:oracle', 'sqlplus'],
    pattern: /(?:jdbc:oracle:\w{1,8}:|sqlplus (?:-\w )?)\w{1,60}\/([^\s@"'`]{1,200})/g,
  },
  // A line of .pgpass.
  {
    kind: 'password',
    landmarks: [':543', ':643', ':*:*'],
    pattern: /(?<=[\w*]):(?:[56]43\d|\*):(?:\*|[A-Za-z_][\w-]{0,60}):(?:\*|[A-Za-z_][\w.@-]{0,60}):([^\s"'`]{1,200})/g,
  },
  { kind: 'password', landmarks: ['identified '], pattern: /IDENTIFIED (?:WITH \w+ )?BY ['"]([^'"\n]{1,200})/gi },
  // After a user's name.
  {
    kind: 'password',
    landmarks: ['auth=', 'auth =', 'auth(', 'login(', 'getconnection(', 'credential('],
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
  {
    kind: 'token',
    landmarks: ['login('],
    pattern: sequence([/\blogin\((?:key=)?/, quoted], 'g'),
    accepts: (value) => /^[\w-]{20,}$/.test(value) && isJumbled(value),
  },
  { kind: 'token', landmarks: ['sonar.login='], pattern: /sonar\.login=([a-f\d]{32,64})/g },
  // Typed by a browser test or an `expect` script.
  {
    kind: 'password',
    landmarks: ['fill(', 'type(', 'keys('],
    pattern: sequence(
      [
        /[Pp]assword(?:[^\n()]{0,30}\)\.(?:fill|type|send_?[Kk]eys)\(|(?<=(?:fill|type)\([^\n(),]{1,60})[^\n(),]{1,20}, ?)/,
        quoted,
      ],
      'g',
    ),
  },
  { kind: 'password', landmarks: ['send "'], pattern: /assword:? ?\*?"[\s{]{1,20}send "([^"\\\n]{1,200})/g },
];

export const positionSearches = rules.map(searchBy);
