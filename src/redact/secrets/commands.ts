import type { Search } from '../keywords.ts';
import { endOf, matchAt, matches } from '../patterns.ts';
import { detectionAt, type Detection } from '../detections.ts';
import { literalAt } from './syntax.ts';
import { isPlaceholder } from './values.ts';

interface Option {
  programs: string[];
  /** What stands just before the value. */
  flag: RegExp;
  /** What starts the value and is no secret. A value without it is left alone. */
  lead?: RegExp;
  kind?: string;
}

// Short options, whose meaning depends on the program. Long ones such as `--password` are known by their names.
const options: Option[] = [
  {
    programs: ['curl'],
    flag: / (?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])/g,
    lead: /^[^:]*:(?=.)|^(?=[\w-]{20,200}:$)/,
  },
  { programs: ['curl'], flag: / (?:-b|--cookie) /g, lead: /^[\w.-]+=/, kind: 'cookie' },
  {
    programs: ['mysql', 'mysqldump', 'mysqladmin', 'mysqlimport', 'mysqlcheck', 'mysqlsh', 'mariadb', 'mariadb-dump'],
    flag: / -p(?! )|, ?"-p(?!")/g,
  },
  { programs: ['sshpass'], flag: /(?<=sshpass) -p ?/g },
  {
    programs: [
      'mongosh',
      'mongodump',
      'mongorestore',
      'twine',
      'cqlsh',
      'docker login',
      'podman login',
      'az login',
      'oc login',
      'registry login',
    ],
    flag: / -p /g,
  },
  { programs: ['redis-cli'], flag: / -a /g },
  { programs: ['sqlcmd', 'mosquitto_pub', 'mosquitto_sub'], flag: / -P /g },
  { programs: ['ldapsearch', 'ldapadd', 'ldapmodify'], flag: / -w /g },
  { programs: ['openssl'], flag: / -pass(?:in|out)? /g, lead: /^pass:/ },
  { programs: ['keytool', 'jarsigner'], flag: / -(?:store|key)pass /g },
  { programs: ['gh secret set'], flag: / (?:-b|--body) /g },
  { programs: ['create secret'], flag: / --from-literal[ =][\w.-]{1,100}=/g, kind: 'secret' },
  { programs: ['secrets set'], flag: / \w{1,100}=|(?<=set) [A-Z_\d]{1,100} /g, kind: 'secret' },
  { programs: ['ssh-keygen'], flag: / -[NP] /g },
  { programs: ['http -a', 'http --auth'], flag: /(?<=^http) -(?:a|-auth) /g, lead: /^[^:]*:(?=.)/ },
  { programs: ['ConvertTo-SecureString'], flag: /(?<=SecureString(?: -\w{1,12}){0,3}) (?=["'])/g },
];

// A command runs to the end of its line, and over lines that end in a backslash.
const restOfCommand = /(?:\.exe)?(?= |",)[^\n]*(?:(?<=\\)\n[^\n]*){0,100}/;

function searchFor({ programs, flag, lead = /^(?!-)/, kind = 'password' }: Option): Search {
  const command = new RegExp(`\\b(?:${programs.join('|')})${restOfCommand.source}`, 'g');

  function find(text: string): Detection[] {
    const detections: Detection[] = [];

    for (const line of matches(command, text)) {
      for (let option, position = 0; (option = matchAt(flag, line[0], position));) {
        const literal = literalAt(line[0], endOf(option));
        position = literal ? literal.start + literal.value.length : endOf(option);

        const skipped = literal && lead.exec(literal.value)?.[0].length;
        if (!literal || skipped === undefined) continue;

        const value = literal.value.slice(skipped);
        if (!isPlaceholder(value)) detections.push(detectionAt(line.index + literal.start + skipped, value, kind));
      }
    }

    return detections;
  }

  return { keywords: programs, find };
}

export const commandSearches = options.map(searchFor);
