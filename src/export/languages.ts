import { findLanguage } from '../model/languages.ts';

/** What each target calls a language. Notion and Confluence refuse or misread a name that they do not know. */
export interface Language {
  markdown: string;
  notion: string;
  cloud: string;
  dataCenter: string;
}

// Our name, then Notion's, Confluence Cloud's and the nearest that every Data Center knows.
const rows: [name: string, notion: string, cloud?: string, dataCenter?: string][] = [
  ['text', 'plain text'],
  ['bash', 'bash', 'bash', 'bash'],
  ['c', 'c', 'c', 'cpp'],
  ['cpp', 'c++', 'cpp', 'cpp'],
  ['csharp', 'c#', 'c#', 'csharp'],
  ['clojure', 'clojure'],
  ['css', 'css', 'css', 'css'],
  ['diff', 'diff', 'diff', 'diff'],
  ['dockerfile', 'docker'],
  ['elixir', 'elixir'],
  ['erlang', 'erlang', 'erl', 'erlang'],
  ['fsharp', 'f#'],
  ['go', 'go', 'go'],
  ['graphql', 'graphql'],
  ['groovy', 'groovy', 'groovy', 'groovy'],
  ['haskell', 'haskell'],
  ['hcl', 'hcl'],
  ['html', 'html', 'html', 'html/xml'],
  ['java', 'java', 'java', 'java'],
  ['javascript', 'javascript', 'js', 'javascript'],
  ['json', 'json', 'json', 'javascript'],
  ['jsx', 'javascript', 'jsx', 'javascript'],
  ['julia', 'julia'],
  ['kotlin', 'kotlin', 'kotlin'],
  ['latex', 'latex'],
  ['makefile', 'makefile'],
  ['markdown', 'markdown'],
  ['objective-c', 'objective-c'],
  ['ocaml', 'ocaml'],
  ['perl', 'perl', 'perl', 'perl'],
  ['php', 'php', 'php', 'php'],
  ['powershell', 'powershell', 'powershell', 'powershell'],
  ['protobuf', 'protobuf'],
  ['python', 'python', 'python', 'python'],
  ['ruby', 'ruby', 'ruby', 'ruby'],
  ['rust', 'rust', 'rust'],
  ['scala', 'scala', 'scala', 'scala'],
  ['scss', 'scss', 'css', 'css'],
  ['solidity', 'solidity'],
  ['sql', 'sql', 'sql', 'sql'],
  ['swift', 'swift', 'swift'],
  ['toml', 'toml', 'toml'],
  ['tsx', 'typescript', 'tsx', 'javascript'],
  ['typescript', 'typescript', 'typescript', 'javascript'],
  ['vb', 'visual basic', 'vb', 'vb'],
  ['xml', 'xml', 'xml', 'html/xml'],
  ['yaml', 'yaml', 'yaml', 'yaml'],
];

const onlyInNotion = `dart elm fortran gherkin glsl less lisp lua matlab mermaid nix pascal prolog r racket sass scheme
  verilog vhdl`.split(/\s+/);

// No target knows these, so each goes as its nearest relative.
const relatives = { astro: 'html', log: 'text', shellsession: 'bash', svelte: 'html', terraform: 'hcl', vue: 'html' };

const languages = new Map<string, Language>();
for (const [markdown, notion, cloud = 'none', dataCenter = 'none'] of [
  ...rows,
  ...onlyInNotion.map((name): (typeof rows)[number] => [name, name]),
]) {
  const language = { markdown, notion, cloud, dataCenter };
  languages.set(markdown, language);
  for (const [name, relative] of Object.entries(relatives)) if (relative === markdown) languages.set(name, language);
}

/** By a fence's label or a file's path. Markdown keeps a plain name that we do not know. */
export function languageOf(label = ''): Language {
  const [word = ''] = label.toLowerCase().split(/\s/, 1);
  const markdown = /^[a-z][\w+#-]{0,24}$/.test(word) ? word : 'text';
  const known = findLanguage(word, languages) ?? findLanguage(label, languages);

  return known ?? { markdown, notion: 'plain text', cloud: 'none', dataCenter: 'none' };
}
