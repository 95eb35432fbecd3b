// A language's name, then its other names, extensions and file names.
const rows = [
  'bash sh shell shellscript zsh bashrc zshrc',
  'c h',
  'clojure clj',
  'cpp c++ cc cxx hh hpp ino',
  'csharp c# cs',
  'diff patch',
  'dockerfile docker containerfile',
  'dotenv env',
  'elixir ex exs',
  'erlang erl',
  'fsharp f# fs',
  'go golang',
  'graphql gql',
  'groovy gradle jenkinsfile',
  'haskell hs',
  'html htm',
  'ini cfg conf editorconfig gitconfig npmrc',
  'javascript js cjs mjs',
  'json jsonc jsonl json5 ipynb',
  'julia jl',
  'kotlin kt kts',
  'latex tex',
  'makefile make mk',
  'markdown md mdc mdx',
  'objective-c objc',
  'ocaml ml',
  'perl pl pm',
  'powershell ps1 pwsh',
  'protobuf proto',
  'python py pyi',
  'ruby rb gemfile rake rakefile',
  'rust rs',
  'shellsession console',
  'solidity sol',
  'terraform tf',
  'text txt plain plaintext',
  'typescript ts cts mts',
  'xml csproj plist svg xaml',
  'yaml yml',
].map((row) => row.split(' '));

const names = new Map(rows.flatMap(([name = '', ...spellings]) => spellings.map((spelling) => [spelling, name])));

/**
 * What a table by languages' names holds for a label: a name in any spelling, a path, or a fence's label that holds
 * either, as in `go:main.go` or `3:9:a.ts`.
 */
export function findLanguage<Entry>(label: string, table: Map<string, Entry>): Entry | undefined {
  const lower = label.toLowerCase();
  const file = lower.slice(Math.max(lower.lastIndexOf('/'), lower.lastIndexOf('\\')) + 1);
  const find = (spelling = '') => table.get(names.get(spelling) ?? spelling);

  // `C:\a.py` starts with a drive. `Dockerfile.dev` and `.env.local` go by their stem, but `go.sum` is no Go.
  const name = /^[a-z]:[\\/]/.test(lower) ? undefined : lower.split(/[:{,]/, 1)[0];
  const stem = /^\.?(dockerfile|containerfile|env)\./.exec(file)?.[1];
  return find(file.slice(file.lastIndexOf('.') + 1)) ?? find(name) ?? find(stem);
}
