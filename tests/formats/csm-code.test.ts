import { describe, expect, it } from 'vitest';
import { fenceBareCode } from '../../src/formats/csm/bare-code.ts';

const samples = [
  ['go', 'func Sum(xs []int) int {\n\ttotal := 0\n\n\treturn total\n}'],
  [
    'python',
    '# Adds them up\ndef total(*xs):\n    """Sum.\n\nNothing else happens here.\n"""\n    return sum(xs)\n\n\nprint(total(1))',
  ],
  ['python', '#!/usr/bin/env python3\nx = 1'],
  ['python', 'squares = [n * n for n in range(10)]'],
  ['javascript', 'const add = (a, b) => a + b;\n\n// Prints the sum of both.\nconsole.log(add(1, 2));'],
  ['typescript', 'export interface Ticket {\n  age: number;\n}'],
  ['rust', '#[derive(Debug)]\nstruct A;\n\nfn main() {\n    println!("hi");\n}'],
  ['java', 'public class A {\n    public static void main(String[] args) {}\n}'],
  ['csharp', 'using System;\n\npublic class A\n{\n    public int Age { get; set; }\n}'],
  ['c', '#include <stdio.h>\n\nint main(void) {\n    printf("hi");\n}'],
  ['cpp', '#include <vector>\n\nstd::vector<int> ages;'],
  ['ruby', 'def greet(name)\n  puts name\nend'],
  ['php', '<?php\n$age = 1;'],
  ['sql', 'SELECT name, COUNT(*)\nFROM visits\nGROUP BY name;'],
  ['sql', 'select name\nfrom visits\nwhere age > 3;'],
  ['bash', 'npm install left-pad\nnpm test'],
  ['bash', 'cat <<EOF\nThis is a sentence inside.\nEOF'],
  ['bash', 'for f in *.txt; do\n  mv "$f" old/\ndone'],
  ['json', '{\n  "name": "museum"\n}'],
  ['yaml', 'services:\n  web:\n    image: nginx\nports:\n- 80'],
  ['toml', '[package]\nname = "museum"'],
  ['html', '<div class="a">\n  Words of the page go here.\n</div>'],
  ['css', '.card {\n  margin: 0 auto;\n}'],
  ['dockerfile', 'FROM node:22\nWORKDIR /app\nCOPY . .\nCMD ["node", "a.js"]'],
  ['diff', '--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-The old words were here.\n+The new words are here.'],
];

describe.each(samples)('bare %s: %j', (language, code) => {
  const fenced = `\`\`\`${language}\n${code}\n\`\`\``;

  it('is fenced alone', () => {
    expect(fenceBareCode(code)).toBe(fenced);
  });

  it.each([
    ['Here is one way:\n\n', '\n\nCall it when you need it.'],
    ['Try this:\n', '\nThat should do it.'],
    ['## Answer\n\n', '\n\n- It is short\n- It is safe'],
    ['可以这样写：\n\n', '\n\n调用 Add() 即可。'],
  ])('is fenced between %j and %j', (before, after) => {
    expect(fenceBareCode(before + code + after)).toBe(before + fenced + after);
  });
});

it.each([
  'Use `const x = 1;` when the value is fixed.',
  'Call close() when you are done (and not before)',
  'import duties are not included in the price.',
  'git is the tool for this, and it works well',
  'If x = 3, the loop ends early:\nnothing is printed.',
  'Steps:\n\n1. Open the file\n2. Set x = 1\n   and save it\n\n- a = b is wrong\n- run make test',
  'Name: Dana\nRole: Curator',
  'It failed for two reasons;\nthe first is the lock, as you would expect it to do',
  '| a | b |\n|---|---|\n| x = 1 | f() |',
  'See https://example.com/a?b=1 for more',
  'Done',
  'Почему x = 1 не работает?',
  'why does Map<K, V> lose *args and __init__?',
])('leaves prose as it is: %j', (text) => {
  expect(fenceBareCode(text)).toBe(text);
});

it('ends code at a list that follows it directly', () => {
  expect(fenceBareCode('x := f()\n- It is short')).toBe('```go\nx := f()\n```\n- It is short');
});

describe('the language', () => {
  it.each([
    ['Fix utils.ts', 'const a = 1;', 'typescript'],
    ['Write it in Ruby', 'total = add(1, 2)', 'ruby'],
    ['Write it in Python', 'pip install flask', 'bash'],
    ['Go ahead', 'total = add(1, 2)', ''],
  ])('for %j and %j is %j', (prompt, code, language) => {
    expect(fenceBareCode(code, prompt).split('\n')[0]).toBe(`\`\`\`${language}`);
  });

  it('is the label that was left behind by a fence', () => {
    expect(fenceBareCode('Run:\n\nlua\nx = 1')).toBe('Run:\n\n```lua\nx = 1\n```');
  });
});
