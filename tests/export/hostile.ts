import * as fc from 'fast-check';

export const marks = [
  ...'`*_~[]()<>&#|\\!$-+=:.,"\' \t\n',
  '\n\n',
  '```',
  '````',
  '**',
  '~~~',
  '1. ',
  '- ',
  '> ',
  '# ',
  '    ',
];
export const words = [
  'word',
  '窯',
  '🔥',
  ']]>',
  ']]',
  '&amp;',
  '&#13;',
  '[x] ',
  '\n|a|b|\n|-|-|\n',
  'https://example.com/a_(b)',
  'www.example.com',
];
export const markup = [
  '<ac:structured-macro ac:name="html">',
  '</ac:plain-text-body>',
  '<![CDATA[',
  '<img src=x>',
  '<!--',
];
const links = ['[a](javascript:b)', '[a](../b)', '![a](https://example.com/i.png)'];
const controls = ['\0', '\x08', '\x1b', '\x1b[31m', ']]\x1b[0m>', '\r', '\r\n', '\x9b', '\ufffe', '\ud83d', '\udd25'];

export const textOf = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 40, size: 'max' });
export const hostile = textOf([...marks, ...words, ...markup, ...links, ...controls]);
