import { anyOf, endOf, matchAt, matches, sequence } from '../patterns.ts';
import { spanAt, type Span } from '../spans.ts';
import { literalAt } from './literals.ts';
import { isPlaceholder } from './values.ts';

interface Option {
  program: RegExp;
  /** What stands just before the value. */
  flag: RegExp;
  /** What starts the value and is no secret. A value without it is left alone. */
  lead?: RegExp;
  kind?: string;
}

// Short options, whose meaning depends on the program. Long ones such as `--password` are known by their names.
const options: Option[] = [
  {
    program: /curl/,
    flag: / (?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])/g,
    lead: /^[^:]*:(?=.)|^(?=[\w-]{20,200}:$)/,
  },
  { program: /curl/, flag: / (?:-b|--cookie) /g, lead: /^[\w.-]+=/, kind: 'cookie' },
  { program: /mysql[a-z]{0,6}|mariadb/, flag: / -p(?! )/g },
  { program: /sshpass/, flag: /(?<=sshpass) -p ?/g },
  { program: /mongo(?:sh|dump|restore)|(?:docker|podman|az|oc|registry) login/, flag: / -p /g },
  { program: /redis-cli/, flag: / -a /g },
  { program: /sqlcmd|mosquitto_[ps]ub/, flag: / -P /g },
  { program: /ldap(?:search|add|modify)/, flag: / -w /g },
  { program: /openssl/, flag: / -pass(?:in|out)? /g, lead: /^pass:/ },
  { program: /keytool|jarsigner/, flag: / -(?:store|key)pass /g },
  { program: /gh secret set/, flag: / (?:-b|--body) /g },
  { program: /ConvertTo-SecureString/, flag: /(?<=SecureString) (?:-String )?(?=["'])/g },
];

const anyOption = / -[-A-Za-z]|SecureString/;
const anyProgram = anyOf(options.map(({ program }) => program));

// A command runs to the end of its line, and over lines that end in a backslash.
const restOfCommand = /(?:\.exe)?(?= )[^\n]*(?:(?<=\\)\n[^\n]*){0,100}/;
const commands = options.map((option) => ({
  ...option,
  command: sequence([/\b/, option.program, restOfCommand], 'g'),
}));

export function findInCommands(text: string): Span[] {
  if (!anyOption.test(text) || !anyProgram.test(text)) return [];
  const spans: Span[] = [];

  for (const { command, flag, lead = /^(?!-)/, kind = 'password' } of commands) {
    for (const line of matches(command, text)) {
      for (let option, position = 0; (option = matchAt(flag, line[0], position));) {
        const literal = literalAt(line[0], endOf(option));
        position = literal ? literal.start + literal.value.length : endOf(option);

        const skipped = literal && lead.exec(literal.value)?.[0].length;
        if (!literal || skipped === undefined) continue;

        const value = literal.value.slice(skipped);
        if (!isPlaceholder(value)) spans.push(spanAt(line.index + literal.start + skipped, value, kind));
      }
    }
  }

  return spans;
}
