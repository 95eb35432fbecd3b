import { bundledLanguagesInfo } from 'shiki/langs';

// File names and extensions that Shiki does not know as aliases, or knows as something rarer.
const spellings = {
  c: 'h',
  cpp: 'cc cxx hh hpp ino',
  docker: 'containerfile',
  dotenv: 'env',
  elixir: 'ex exs',
  go: 'golang',
  groovy: 'gradle jenkinsfile',
  html: 'htm',
  ini: 'cfg conf editorconfig gitconfig npmrc',
  json: 'jsonc jsonl json5 ipynb',
  make: 'mk',
  markdown: 'mdc mdx',
  perl: 'pl pm',
  python: 'pyi',
  ruby: 'gemfile rake rakefile',
  shellscript: 'bashrc zshrc',
  xml: 'csproj plist svg xaml',
  // Each of JavaScript's four grammars takes a third of a second to compile, and two of them read all it has.
  typescript: 'javascript js cjs mjs',
  tsx: 'jsx',
};

const languages = new Map([
  ...bundledLanguagesInfo.flatMap(({ id, aliases = [] }) => [id, ...aliases].map((name) => [name, id] as const)),
  ...Object.entries(spellings).flatMap(([id, names]) => names.split(' ').map((name) => [name, id] as const)),
]);

/** The grammar for a language's name, a path, or a fence label that holds either, as in `go:main.go` or `3:9:a.ts`. */
export function languageOf(label: string | null | undefined): string | undefined {
  const lower = label?.toLowerCase() ?? '';
  const file = lower.slice(Math.max(lower.lastIndexOf('/'), lower.lastIndexOf('\\')) + 1);
  const names = [lower.split(/[:{,]/, 1)[0], file.slice(file.lastIndexOf('.') + 1), /^\.?(\w+)\./.exec(file)?.[1]];
  const [byName, byExtension, byStem] = names.map((name) => languages.get(name ?? ''));

  // `Dockerfile.dev` and `.env.local` go by their stem, but `go.sum` is no Go. `C:\a.py` starts with a drive.
  const stem = byStem === 'docker' || byStem === 'dotenv' ? byStem : undefined;
  return byExtension ?? (/^[a-z]:[\\/]/.test(lower) ? undefined : byName) ?? stem;
}
