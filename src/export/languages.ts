/** What each target calls a language. Notion and Confluence refuse or misread a name that they do not know. */
export interface Language {
  markdown: string;
  notion: string;
  cloud: string;
  dataCenter: string;
}

// Our name and its other spellings, then Notion's, Confluence Cloud's and the nearest that every Data Center knows.
const rows: [spellings: string, notion: string, cloud?: string, dataCenter?: string][] = [
  ['text txt plain plaintext log', 'plain text'],
  ['bash sh shell shellscript zsh console shellsession', 'bash', 'bash', 'bash'],
  ['c h', 'c', 'c', 'cpp'],
  ['cpp c++ cc cxx hpp', 'c++', 'cpp', 'cpp'],
  ['csharp c# cs', 'c#', 'c#', 'csharp'],
  ['clojure clj', 'clojure'],
  ['css', 'css', 'css', 'css'],
  ['diff patch', 'diff', 'diff', 'diff'],
  ['dockerfile docker', 'docker'],
  ['elixir ex exs', 'elixir'],
  ['erlang erl', 'erlang', 'erl', 'erlang'],
  ['fsharp f# fs', 'f#'],
  ['go golang', 'go', 'go'],
  ['graphql gql', 'graphql'],
  ['groovy gradle', 'groovy', 'groovy', 'groovy'],
  ['haskell hs', 'haskell'],
  ['hcl tf terraform', 'hcl'],
  ['html htm vue svelte astro', 'html', 'html', 'html/xml'],
  ['java', 'java', 'java', 'java'],
  ['javascript js mjs cjs', 'javascript', 'js', 'javascript'],
  ['json jsonc jsonl json5', 'json', 'json', 'javascript'],
  ['jsx', 'javascript', 'jsx', 'javascript'],
  ['julia jl', 'julia'],
  ['kotlin kt kts', 'kotlin', 'kotlin'],
  ['latex tex', 'latex'],
  ['makefile make mk', 'makefile'],
  ['markdown md mdx mdc', 'markdown'],
  ['objective-c objc', 'objective-c'],
  ['ocaml ml', 'ocaml'],
  ['perl pl', 'perl', 'perl', 'perl'],
  ['php', 'php', 'php', 'php'],
  ['powershell ps1 pwsh', 'powershell', 'powershell', 'powershell'],
  ['protobuf proto', 'protobuf'],
  ['python py pyi', 'python', 'python', 'python'],
  ['ruby rb', 'ruby', 'ruby', 'ruby'],
  ['rust rs', 'rust', 'rust'],
  ['scala', 'scala', 'scala', 'scala'],
  ['scss', 'scss', 'css', 'css'],
  ['solidity sol', 'solidity'],
  ['sql', 'sql', 'sql', 'sql'],
  ['swift', 'swift', 'swift'],
  ['toml', 'toml', 'toml'],
  ['tsx', 'typescript', 'tsx', 'javascript'],
  ['typescript ts mts cts', 'typescript', 'typescript', 'javascript'],
  ['vb', 'visual basic', 'vb', 'vb'],
  ['xml svg plist', 'xml', 'xml', 'html/xml'],
  ['yaml yml', 'yaml', 'yaml', 'yaml'],
];

const onlyInNotion = `dart elm fortran gherkin glsl less lisp lua matlab mermaid nix pascal prolog r racket sass scheme
  verilog vhdl`.split(/\s+/);

const languages = new Map<string, Language>();
for (const [spellings, notion, cloud = 'none', dataCenter = 'none'] of [
  ...rows,
  ...onlyInNotion.map((name): (typeof rows)[number] => [name, name]),
]) {
  const names = spellings.split(' ');
  for (const name of names) languages.set(name, { markdown: names[0] ?? name, notion, cloud, dataCenter });
}

/** By a fence's label or a file's path. Markdown keeps a plain name that we do not know. */
export function languageOf(label = ''): Language {
  const [word = ''] = label.toLowerCase().split(/\s/, 1);
  const ending =
    label
      .toLowerCase()
      .split(/[./\\:]/)
      .at(-1) ?? '';
  const markdown = /^[a-z][\w+#-]{0,24}$/.test(word) ? word : 'text';

  return (
    languages.get(word) ??
    languages.get(ending) ?? { markdown, notion: 'plain text', cloud: 'none', dataCenter: 'none' }
  );
}
