import { SaxesParser } from 'saxes';
import { demand } from './server.ts';

const everywhere =
  'none actionscript3 bash coldfusion cpp css delphi diff groovy java javafx perl php powershell python';
const languages = {
  dataCenter: `${everywhere} ruby scala sql vb yaml csharp erlang javascript html/xml`.split(' '),
  cloud: `${everywhere} abap ada applescript arduino autoit c c# clojure coffeescript cuda d dart dockerfile elixir erl
    fortran foxpro gherkin go graphql handlebars haskell haxe hcl html js json jsx julia kotlin livescript lua
    mathematica matlab objectivec objectivej ocaml octave pascal prolog protobuf puppet qml r racket rst ruby rust sass
    scala scheme shell smalltalk splunk sql standardml swift tcl tex toml tsx typescript vala vb verilog vhdl xml xquery
    yaml`.split(/\s+/),
};

const inline = ['strong', 'em', 's', 'code', 'a', 'br', 'sub'];
const nestable = ['p', 'ul', 'ol', 'pre', 'macro code'];
const headings = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];
const flow = [...nestable, ...headings, 'blockquote', 'table', 'hr'];

/** What each element may hold: an allow-list that is also the nesting of Cloud's editor. */
const allowed = {
  ...Object.fromEntries([...inline, ...headings, 'p'].map((name) => [name, [...inline, 'text']])),
  page: [...flow, 'macro expand'],
  'ac:rich-text-body': flow,
  blockquote: nestable,
  li: nestable,
  ul: ['li'],
  ol: ['li'],
  table: ['tbody'],
  tbody: ['tr'],
  tr: ['th', 'td'],
  th: ['p'],
  td: ['p'],
  hr: [],
  pre: ['text'],
  'macro expand': ['ac:parameter', 'ac:rich-text-body'],
  'macro code': ['ac:parameter', 'ac:plain-text-body'],
  'ac:parameter': ['text'],
  'ac:plain-text-body': ['cdata'],
};

const attributes = {
  a: ['href'],
  ol: ['start'],
  'ac:parameter': ['ac:name'],
  'ac:structured-macro': ['ac:name', 'ac:macro-id'],
};

/** Checks a body in storage format, and returns all its text, its code blocks and the titles of its expands. */
export function readStorage(xml, edition = 'dataCenter') {
  demand(xml.isWellFormed(), 'Lone surrogate.');

  const parser = new SaxesParser();
  const open = [];
  const result = { text: '', code: [], expands: [] };
  const admit = (name) => demand(allowed[open.at(-1)].includes(name), `${name} is not allowed in ${open.at(-1)}.`);

  parser.on('error', (error) => demand(false, `Error parsing xhtml: ${error.message}`));
  parser.on('comment', () => admit('a comment'));
  parser.on('processinginstruction', () => admit('a processing instruction'));

  parser.on('opentag', (tag) => {
    const name = tag.name === 'ac:structured-macro' ? `macro ${tag.attributes['ac:name']}` : tag.name;
    if (open.length > 0) admit(name);
    for (const key of Object.keys(tag.attributes))
      demand(attributes[tag.name]?.includes(key), `Unknown attribute ${key}.`);

    if (name === 'a') demand(/^https?:\/\//.test(tag.attributes.href), 'A link should be absolute.');
    if (name === 'ac:plain-text-body') result.code.push('');
    open.push(name);
  });

  parser.on('closetag', () => {
    const name = open.pop();
    if (name === 'br' || !inline.includes(name)) result.text += '\n';
  });

  parser.on('cdata', (text) => {
    admit('cdata');
    result.code[result.code.length - 1] += text;
    result.text += text;
  });

  parser.on('text', (text) => {
    if (text !== '\n') admit('text');
    if (open.at(-2) === 'macro code') return demand(languages[edition].includes(text), `Unknown language ${text}.`);

    if (open.at(-2) === 'macro expand' && open.at(-1) === 'ac:parameter') {
      demand(!/<\/?[a-z][^>]*>/i.test(text), 'Markup in a parameter.');
      result.expands.push(text);
    }
    result.text += text;
  });

  parser.write(`<page>${xml}</page>`).close();
  return result;
}
