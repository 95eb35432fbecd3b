import { findLanguage } from '../../model/languages.ts';

/** What each format calls a language. Notion and Confluence refuse or misread a name that they do not know. */
export interface Language {
  markdown: string;
  notion: string;
  cloud: string;
  dataCenter: string;
}

/** From names that are the same as ours, and `ours=theirs` for those that differ or have only a near relative. */
function namesFrom(list: string): Map<string, string> {
  const pairs = list.split(/,\s*/).map((entry) => entry.split('='));
  return new Map(pairs.map(([ours = '', theirs = ours]) => [ours, theirs]));
}

const notion = namesFrom(`abap, bash, c, clojure, coffeescript, cpp=c++, csharp=c#, css, dart, diff, dockerfile=docker,
  elixir, elm, erlang, fortran, fsharp=f#, gherkin, glsl, go, graphql, groovy, haskell, hcl, html, java, javascript,
  json, jsx=javascript, julia, kotlin, latex, less, lisp, lua, makefile, markdown, matlab, mermaid, nix, objective-c,
  ocaml, pascal, perl, php, powershell, prolog, protobuf, python, r, racket, ruby, rust, sass, scala, scheme, scss,
  solidity, sql, swift, text=plain text, toml, tsx=typescript, typescript, vb=visual basic, verilog, vhdl, xml, yaml`);

const cloud = namesFrom(`abap, ada, applescript, bash, c, clojure, coffeescript, cpp, csharp=c#, css, cuda, d, dart,
  delphi, diff, dockerfile, elixir, erlang=erl, fortran, gherkin, go, graphql, groovy, handlebars, haskell, haxe, hcl,
  html, java, javascript=js, json, jsx, julia, kotlin, latex=tex, less=css, lua, matlab, objective-c=objectivec, ocaml,
  pascal, perl, php, powershell, prolog, protobuf, puppet, python, qml, r, racket, rst, ruby, rust, sass, scala, scheme,
  scss=css, smalltalk, sql, swift, tcl, toml, tsx, typescript, vala, vb, verilog, vhdl, xml, xquery, yaml`);

// Only what every version knows.
const dataCenter = namesFrom(`bash, c=cpp, cpp, csharp, css, delphi, diff, erlang, groovy, html=html/xml, java,
  javascript, json=javascript, jsx=javascript, perl, php, powershell, python, ruby, scala, scss=css, sql,
  tsx=javascript, typescript=javascript, vb, xml=html/xml, yaml`);

// No format knows these, so each goes as its nearest relative.
const relatives = namesFrom('astro=html, log=text, shellsession=bash, svelte=html, terraform=hcl, vue=html');

const known = new Map([...[...notion.keys(), ...cloud.keys()].map((name) => [name, name] as const), ...relatives]);

/** By a fence's label or a file's path. Markdown keeps a plain name that we do not know. */
export function languageOf(label: string | null | undefined): Language {
  const [word = ''] = (label ?? '').toLowerCase().split(/\s/, 1);
  const name = findLanguage(word, known) ?? findLanguage(label ?? '', known) ?? word;

  return {
    markdown: /^[a-z][\w+#-]{0,24}$/.test(name) ? name : 'text',
    notion: notion.get(name) ?? 'plain text',
    cloud: cloud.get(name) ?? 'none',
    dataCenter: dataCenter.get(name) ?? 'none',
  };
}
