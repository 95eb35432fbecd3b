import { demand, demandKeys } from './server.ts';

const languages = `abap,abc,agda,arduino,ascii art,assembly,bash,basic,bnf,c,c#,c++,clojure,coffeescript,coq,css,dart,
dhall,diff,docker,ebnf,elixir,elm,erlang,f#,flow,fortran,gherkin,glsl,go,graphql,groovy,haskell,hcl,html,idris,java,
javascript,json,julia,kotlin,latex,less,lisp,livescript,llvm ir,lua,makefile,markdown,markup,matlab,mathematica,mermaid,
nix,notion formula,objective-c,ocaml,pascal,perl,php,plain text,powershell,prolog,protobuf,purescript,python,r,racket,
reason,ruby,rust,sass,scala,scheme,scss,shell,smalltalk,solidity,sql,swift,toml,typescript,vb.net,verilog,vhdl,
visual basic,webassembly,xml,yaml,java/c/c++/c#`.split(/,\n?/);

const parent = [['rich_text'], ['color', 'children']];
const heading = [['rich_text'], ['color']];

/** Required keys, then optional ones. */
const shapes = {
  paragraph: parent,
  quote: parent,
  toggle: parent,
  bulleted_list_item: parent,
  numbered_list_item: parent,
  to_do: [['rich_text'], ['color', 'children', 'checked']],
  heading_1: heading,
  heading_2: heading,
  heading_3: heading,
  heading_4: heading,
  code: [['rich_text', 'language'], ['caption']],
  divider: [[]],
  table: [['table_width', 'children'], ['has_column_header']],
  table_row: [['cells']],
};

function demandArray(array) {
  demand(Array.isArray(array) && array.length <= 100, 'An array should hold at most 100 items.');
}

export function checkRichText(runs) {
  demandArray(runs);

  for (const run of runs) {
    demandKeys(run, ['text'], ['type', 'annotations']);
    demandKeys(run.text, ['content'], ['link']);
    demandKeys(run.annotations ?? {}, [], ['bold', 'italic', 'strikethrough', 'underline', 'code', 'color']);

    const { content, link } = run.text;
    demand(content.length <= 2000, 'text.content.length should be ≤ 2000.');
    demand(content.isWellFormed() && !content.includes('\0'), 'text.content holds a lone surrogate or NUL.');
    if (link)
      demand(/^https?:\/\/\S+$/.test(link.url) && URL.canParse(link.url) && link.url.length <= 2000, 'Invalid URL.');
  }
}

export function checkContent(type, content) {
  demand(Object.hasOwn(shapes, type), `Unknown block type ${type}.`);
  demandKeys(content, ...shapes[type]);

  if (content.rich_text) checkRichText(content.rich_text);
  if (type === 'code') demand(languages.includes(content.language), `Unknown language ${content.language}.`);
  if (type === 'table_row') demandArray(content.cells);
  content.cells?.forEach(checkRichText);
}

/** Checks one request's `children`, and returns how many blocks they are in all. */
export function checkChildren(children, level = 1, table = undefined) {
  demandArray(children);
  let count = children.length;

  for (const block of children) {
    demandKeys(block, ['type', block.type], ['object']);
    const content = block[block.type];
    checkContent(block.type, content);

    demand((block.type === 'table_row') === Boolean(table), 'Tables hold rows, and nothing else does.');
    if (table) demand(content.cells.length === table.table_width, 'Number of cells should match table_width.');
    if (block.type === 'table') demand(content.children.length > 0, 'A table needs a row.');
    if (!content.children) continue;

    demand(level < 3, 'A grandchild should have no children.');
    count += checkChildren(content.children, level + 1, block.type === 'table' ? content : undefined);
  }

  demand(count <= 1000, 'A request should hold at most 1000 blocks.');
  return count;
}

/** All the text of some blocks, in reading order. */
export function textOfBlocks(blocks) {
  const textOf = (runs) => runs.map((run) => run.text.content).join('');
  return blocks
    .map((block) => {
      const { rich_text = [], cells = [rich_text], children = [] } = block[block.type];
      return `${cells.map(textOf).join(' ')}\n${textOfBlocks(children)}`;
    })
    .join('');
}
