// Made-up transcripts with the proportions of real ones: a few very long sessions, four fifths tool text, a long tail of rare words.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csmLine, shellCall, specStory, thought } from '../../tests/support/transcripts.ts';

const commonWords =
  `the to a of and is in that it for this with not be on as if we now test file error session return value
function config should when from check update line code path user request result index cache build server client handler
timeout missing failed read write parse string number list map key token queue retry order total`.split(/\s+/);

const syllables = 'ba ker lo min sta tor ve dul pra shi no ret gal um fe zin cor ta pli der os wen'.split(' ');

export function createWriter(seed) {
  let state = seed;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  const pick = (items) => items[between(0, items.length - 1)];
  const times = (count, make, separator = '\n') =>
    Array.from({ length: count }, (_, index) => make(index)).join(separator);

  function word() {
    const rank = Math.floor(60_000 ** random());
    if (rank <= commonWords.length) return commonWords[rank - 1];
    return [...rank.toString(syllables.length)].map((digit) => syllables[parseInt(digit, syllables.length)]).join('');
  }

  const name = () => word() + word().replace(/^./, (letter) => letter.toUpperCase());
  const path = () => `src/${word()}/${name()}.ts`;
  const sentence = () => `${times(between(5, 18), () => (random() < 0.06 ? `\`${name()}\`` : word()), ' ')}.`;
  const paragraph = () => times(between(1, 4), sentence, ' ');

  const codeLines = [
    () => `  const ${name()} = await ${name()}(${word()}, { ${word()}: ${between(0, 999)} });`,
    () => `  if (!${name()}) throw new Error('${word()} ${word()} ${word()}');`,
    () => `export function ${name()}(${word()}: string): ${name()} {`,
    () => `  // ${sentence()}`,
    () => '}',
    () => '',
  ];
  const codeLine = () => pick(codeLines)();
  const code = (lines) => times(lines, codeLine);

  const call = (tool, body) =>
    `<tool-use data-tool-type="generic" data-tool-name="${tool}"><details>\n<summary>Tool use: **${tool}**</summary>\n${body}\n</details></tool-use>`;
  const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;
  const numbered = (lines) => times(lines, (index) => `${String(index + 1).padStart(6)}→${codeLine()}`);

  const steps = [
    () => call('Read', ` \`./${path()}\`\n\n${fenced('text', numbered(between(10, 280)))}`),
    () =>
      shellCall(
        `npm test -- ${path()} | grep ${word()}`,
        times(between(1, 60), () => `${pick(['ok', 'ok', 'FAIL'])} ${path()} ${sentence()}`),
      ),
    () =>
      call(
        'Grep',
        ` pattern \`${name()}\`\n\n${fenced(
          'text',
          times(between(1, 30), () => `${path()}:${between(1, 400)}:${codeLine()}`),
        )}`,
      ),
    () =>
      call(
        'Write',
        `\n${fenced('ts', code(between(5, 80)))}\n\n${fenced('text', `File created successfully at: ${path()}`)}`,
      ),
    () => thought(times(between(1, 3), paragraph, '\n\n')),
    paragraph,
  ];

  const answer = () =>
    [paragraph(), times(between(2, 5), () => `- ${sentence()}`), fenced('ts', code(between(3, 14)))]
      .slice(0, between(1, 3))
      .join('\n\n');
  const turn = () => [paragraph(), ...Array.from({ length: between(0, 16) }, () => pick(steps)()), answer()];

  return { random, pick, word, sentence, paragraph, code, turn };
}

const timeOf = (minutes) => new Date(Date.UTC(2026, 0, 1) + minutes * 60_000).toISOString();

/** SpecStory files. `bytesOf` gives each one's rough size from a random number; by default 140 come to about 40 MB. */
export function generateSpecStory(folder, { count = 140, bytesOf = (random) => 4000 * 450 ** random } = {}) {
  const writer = createWriter(1);
  mkdirSync(folder, { recursive: true });

  for (let index = 0; index < count; index++) {
    const turns = [];
    for (let left = bytesOf(writer.random()); left > 0; left -= turns.at(-1).join().length) turns.push(writer.turn());

    const time = timeOf(index * 2000)
      .replace('T', ' ')
      .replace('.000', '');
    writeFileSync(join(folder, `made-up-${index}.md`), specStory(`made-up-${index}`, turns, { time }));
  }
}

/** CSM records, 200 a day. */
export function generateCsm(folder, count) {
  const { pick, word, sentence, paragraph, code } = createWriter(2);
  mkdirSync(folder, { recursive: true });

  for (let first = 0; first < count; first += 200) {
    const lines = Array.from({ length: Math.min(200, count - first) }, (_, offset) =>
      csmLine(`csm_${first + offset}_1`, {
        model: pick(['codex', 'claude-opus-4-7', 'deepseek-v4-pro']),
        command: 'claude --print',
        input: sentence(),
        output: `${paragraph()}\n\n${code(12)}`,
        meta: { git_branch: `feat/${word()}`, cwd: `/srv/${pick(['shop', 'loom', 'kiln', 'ferry'])}` },
        timestamp: timeOf((first + offset) * 7.2),
      }),
    );
    writeFileSync(join(folder, `${timeOf(first * 7.2).slice(0, 10)}.jsonl`), lines.join(''));
  }
}
