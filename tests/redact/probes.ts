import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { emptySession } from '../../src/model/session.ts';

// The files in probes/ are made up and model-labelled, a probe on each line under a `## kind` heading. `⏎` is a line
// break, `→` between two words a tab, and `⟹` parts a command from its output. `§` marks a value that must go, which is
// generated here so that nothing shaped like a secret is in the repository. Where a line has `«…»`, that is what must
// go instead. Under `ordinary`, nothing may change.

const lower = 'abcdefghijklmnopqrstuvwxyz';
const upper = lower.toUpperCase();
const digits = '0123456789';
const alphabets = {
  a: lower + upper + digits,
  b: `${lower}${upper}${digits}+/`,
  c: lower + upper,
  d: digits,
  h: `${digits}abcdef`,
  H: `${digits}ABCDEF`,
  l: lower + digits,
  n: lower,
  p: `${lower}${upper}${digits}!#%&*()-_=+[]<>:?`,
  s: `${lower}${upper}${digits}-_`,
  u: upper + digits,
};

const words = `
  anchor basket canyon dolphin ember falcon garden harbor island jungle kitten lemon marble napkin orange pigeon
  quantum rabbit sunset timber umbrella velvet walnut winter yellow zebra`
  .trim()
  .split(/\s+/);

function generator(seed) {
  let count = 0;
  const below = (limit) => createHash('sha256').update(`${seed} ${count++}`).digest().readUInt32BE() % limit;
  const pick = (items) => items[below(items.length)];
  const run = (alphabet, length) => Array.from({ length }, () => pick(alphabet)).join('');
  const capital = () => pick(words).replace(/./, (letter) => letter.toUpperCase());
  const hex = (length) => run(alphabets.h, length);

  const password = () =>
    pick([
      () => `${capital()}${2015 + below(12)}!`,
      () => `${pick(words)}${10 + below(990)}`,
      () => `${capital().replace(/[aeio]/g, (vowel) => '@310'['aeio'.indexOf(vowel)])}_${capital()}${below(10)}`,
      () => `${capital()}-${pick(words)}-${10 + below(90)}`,
      () => run(alphabets.a, 12 + below(10)),
      () => `${run(alphabets.a, 5)}${pick('!#%^*+')}${run(alphabets.a, 6)}${pick(digits)}`,
    ])();

  const named = {
    P: password,
    Q: password,
    // A password of letters and digits only, and one of plain words.
    A: () => `${capital()}${run(alphabets.a, 4)}${10 + below(90)}`,
    W: () => pick(words) + pick(words),
    K: () => run(alphabets.a, pick([24, 32, 40])),
    H: () => hex(pick([32, 40, 64])),
    U: () => [8, 4, 4, 4, 12].map(hex).join('-'),
    B: () => btoa(password()),
    X: () => Buffer.from(hex(64), 'hex').toString('base64'),
    Y: () => run(`${alphabets.a}!#%&()*+,-./:;<=>?@[]^_{|}~ `, 64),
    S: () => Array.from({ length: 12 }, () => pick(words)).join(' '),
  };

  return {
    login: pick(['jdoe', 'priya', 'mkowalski', 'tom.berg', 'chen42', 'lucas']),
    value: (name, length) => (length ? run(alphabets[name], Number(length)) : named[name]()),
  };
}

export const probeSets = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth'];

export function readProbes(name) {
  const lines = readFileSync(new URL(`probes/${name}.txt`, import.meta.url), 'utf8').split('\n');
  let kind;

  return lines.flatMap((line) => {
    if (line.startsWith('## ')) kind = line.slice(3);
    return line && !line.startsWith('## ') ? [{ kind, line }] : [];
  });
}

/** A session that holds the probe, and the values that were put into it. */
export function probeSession({ line }, seed = 0) {
  const { login, value } = generator(`${seed} ${line}`);
  const values = [];

  const filled = line
    .replaceAll('⏎', '\n')
    .replace(/(?<! )→/g, '\t')
    .replace(/§(?:\{(\w)(\d+)\}|([A-Z]))/g, (_, alphabet, length, name) => {
      values.push(name === 'L' ? login : value(name ?? alphabet, length));
      return values.at(-1);
    });

  const marked = filled.match(/(?<=«)[^»]+/g);
  const [text, output] = filled.replace(/[«»]/g, '').split(' ⟹ ');

  const call = { type: 'tool', name: 'Bash', kind: 'shell', subject: text.split('\n')[0] };
  const block =
    output === undefined
      ? { type: 'text', text }
      : { ...call, input: [{ type: 'command', text }], output: [{ type: 'plain', text: output }] };

  const turns = [{ number: 1, prompt: null, blocks: [block] }];
  const cwd = marked ? undefined : `/home/${login}/shop`;
  return { session: { ...emptySession('id', 'test'), cwd, turns }, values: marked ?? values };
}

const textOf = ({ turns }) => {
  const [{ text, subject, input = [], output = [] }] = turns[0].blocks;
  return [text, subject, ...[...input, ...output].map((part) => part.text)].filter(Boolean).join('\n');
};

/** A probe passes if no six characters of any value are left, and an ordinary line if it is unchanged. */
export function tryProbe(redactor, probe, seed) {
  const { session, values } = probeSession(probe, seed);
  const redacted = redactor.session(session).session;
  const result = textOf(redacted);

  const left = result.replace(/\[REDACTED:[a-z-]+\]/g, '\0');
  const stretches = (value) =>
    Array.from({ length: Math.max(1, value.length - 5) }, (_, at) => value.slice(at, at + 6));
  const around = probe.line.replace(/«[^»]+»/g, '');
  const leaks = values.flatMap(stretches).some((stretch) => left.includes(stretch) && !around.includes(stretch));

  return { passes: probe.kind === 'ordinary' ? result === textOf(session) : !leaks, result, redacted };
}
