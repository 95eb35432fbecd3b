import { endsOf, shellCommand } from './lines.ts';

interface Language {
  id: string;
  /** As people write it in a sentence. */
  name: RegExp;
  extensions: string[];
  signs: RegExp[];
}

const scriptSigns = [
  /^\s*(?:export )?(?:const|let|var) (?:[\w$]+|[{[].*[}\]])(?::.*)? = /m,
  /\bfunction\*? ?[\w$]*(?:<.*>)?\((?!\$)/,
  /\) => |\w => [\w({]/,
  /\bconsole\.\w+\(|\brequire\(['"]|\bdocument\.|===|module\.exports/,
  /^import .* from ['"]|^export (?:default|async|class|function|const)/m,
];

function language(id: string, name: RegExp, extensions: string, ...signs: RegExp[]): Language {
  return { id, name, extensions: extensions.split(' '), signs };
}

// Of two with the same score, the earlier wins.
const languages = [
  language('diff', /\bunified diff\b/i, 'diff patch', /^@@ -\d/m, /^--- .*\n\+\+\+ /m, /^@@.*\n(?: .*\n)*[-+]/m),
  language('json', /\bjson\b/i, 'json', /^\s*[{[]\s*[{"[\d]/, /^\s*"[^"]*": /m),
  language('php', /\bphp\b/i, 'php', /<\?php/, /\$this->|function \w*\(\$/, /^\s*\$\w+ = .*;$/m),
  language(
    'go',
    /\b(?:golang|Golang)\b|(?<=.)\bGo\b|\bin go\b/,
    'go',
    /^package \w+$/m,
    /^func (?:\(.*\) )?\w+[([]/m,
    / := /,
    /^type \w+ (?:struct|interface)|^import [("]/m,
    /\b(?:fmt|sync)\.[A-Z]|[!=]= nil \{|^\s*(?:if|for|switch) [^(].* \{$/m,
  ),
  language(
    'python',
    /\b(?:python|django|flask|pandas|pytest)/i,
    'py',
    /^\s*(?:async )?def \w+\(.*:$/m,
    /^(?:from [\w.]+ import |import [\w.]+(?: as \w+)?$)/m,
    /^\s*class \w+(?:\(.*\))?:$/m,
    /^\s*(?:if|elif|for|while|with|except|try)\b.*:$/m,
    /^\s*print\(|\b(?:None|True|False|__\w+__)\b|\bfor \w+ in \w.*[\])]$/m,
  ),
  language(
    'rust',
    /\brust\b/i,
    'rs',
    /\bfn \w+[(<]/,
    /\blet mut |&mut |&self|&str/,
    /^use \w+::|^impl\b|^#\[|^\s*pub /m,
    /\w!\(|\.unwrap\(\)/,
  ),
  language('javascript', /\b(?:javascript|js|node(?:js)?|react)\b/i, 'js mjs cjs jsx', ...scriptSigns),
  language(
    'typescript',
    /\b(?:typescript|ts)\b/i,
    'ts tsx',
    ...scriptSigns,
    /\w\??: (?:string|number|boolean|void|unknown|any)\b|\): \w[\w<>[\] |]* (?:\{|=>)/,
    /^(?:export )?(?:interface \w+.*\{|type \w+(?:<.*>)? = )/m,
  ),
  language(
    'java',
    /\bjava\b/i,
    'java',
    /^\s*(?:public|private|protected) [\w<>[\], ]+[({;]/m,
    /System\.out|@Override|\bString\b.*[;{]$/m,
    /^(?:import|package) [\w.*]+;/m,
  ),
  language(
    'csharp',
    /\bc#|\bcsharp\b|\.net\b/i,
    'cs',
    /^\s*(?:public|private|protected) [\w<>[\], ]+(?:[({;]|$)/m,
    /^using [A-Z][\w.]*;|^namespace [A-Z]/m,
    /Console\.Write|\{ get;|\basync Task/,
  ),
  language(
    'c',
    /\b(?:in|a) C\b(?![+#])/,
    'c h',
    /^#include/m,
    /\b(?:printf|malloc|sizeof)\(/,
    /^(?:int|void|char) \*?\w+\(/m,
  ),
  language(
    'cpp',
    /\bc\+\+|\bcpp\b/i,
    'cpp cc hpp',
    /^#include/m,
    /\bstd::[a-z_]+\b(?!::)/,
    /^#include <\w+>|^template ?</m,
    /^(?:int|void) \w+\(/m,
  ),
  language('kotlin', /\bkotlin\b/i, 'kt', /\bfun \w+\(/, /^\s*val \w+|^data class/m),
  language(
    'swift',
    /\bswift(?:ui)?\b/i,
    'swift',
    /^import (?:Foundation|SwiftUI|UIKit)/m,
    /\bfunc \w+\(.*\w: [A-Z[]/,
    /\bguard let |\bfunc .*\) -> /,
  ),
  language(
    'ruby',
    /\b(?:ruby|rails)\b/i,
    'rb',
    /^\s*def [\w.?!]+(?:\(.*\))?$/m,
    /^\s*end$/m,
    /^\s*(?:puts|require|attr_\w+) | do \|/m,
  ),
  language('lua', /\blua\b/i, 'lua', /^\s*local \w+/m, /^\s*end$/m, /\bi?pairs\(|~=/),
  language(
    'sql',
    /\b(?:sql|postgres(?:ql)?|mysql|sqlite)\b/i,
    'sql',
    /^\s*(?:select\s|insert into |update \w+\s+set |delete from |(?:create|alter|drop) (?:table|index|view|unique))/im,
    /\b(?:WHERE|JOIN|GROUP BY|ORDER BY|VALUES|PRIMARY KEY)\b/,
  ),
  language(
    'dockerfile',
    /\bdockerfile\b/i,
    'dockerfile',
    /^FROM \S+[:/]/m,
    /^(?:RUN|COPY|WORKDIR|CMD|ENTRYPOINT) /m,
    /^(?:CMD|WORKDIR) /m,
  ),
  language('html', /\bhtml\b/i, 'html', /^\s*<[a-z!]/, /<\/(?:div|p|body|a|li|span|button|form|h\d)>|<!doctype html/i),
  language('xml', /\bxml\b/i, 'xml svg', /^\s*<[a-z?]/, /<\?xml| xmlns/),
  language(
    'css',
    /\bcss\b/i,
    'css',
    /^[.#@:][\w-].*\{/m,
    /^\s+[a-z-]+: [^;]*(?:px|em|%|#\w+|flex|grid|center|none|auto);$/m,
  ),
  language(
    'bash',
    /\b(?:bash|shell|zsh|sh)\b/i,
    'sh bash',
    shellCommand,
    /^\s*(?:fi|done|esac)$|; (?:do|then|done)\b/m,
    /"\$[\w{(]/,
  ),
  language('toml', /\btoml\b/i, 'toml', /^\[[\w.-]+\]\n[\w-]+ ?=/m),
  language('yaml', /\b(?:ya?ml|kubernetes|compose)\b/i, 'yaml yml', /^[\w-]+:(?: .*[^;,])?\n\s*(?:- |[\w-]+:)/m),
];

/** The language that a fence's label, a file extension or an interpreter's name stands for. */
export function languageCalled(word: string): string | undefined {
  const name = word.toLowerCase();
  return languages.find(({ id, extensions }) => id === name || extensions.includes(name))?.id;
}

function languagesNamedIn(text: string): string[] {
  const byFile = Array.from(
    text.matchAll(/\w\.([a-z]{1,5})\b(?![.(]\w)/g),
    ([, ending = '']) => languageCalled(ending) ?? [],
  );
  return [...byFile.flat(), ...languages.filter(({ name }) => name.test(text)).map(({ id }) => id)];
}

/** `hints` are the words that led to the code. They settle a close call, but the code itself counts for more. */
export function guessLanguage(lines: string[], hints: string): string {
  const opening = endsOf(lines[0] ?? '');
  const interpreter = /^#!\S*\/(?:env (?:-S )?)?([a-z]+)/.exec(opening)?.[1];
  const byShebang = interpreter && languagesNamedIn(interpreter)[0];
  if (byShebang) return byShebang;

  // A here-document may hold a whole program in another language.
  if (/<<-? ?['"]?[A-Z]{2,20}['"]?(?: |$)/.test(opening) && shellCommand.test(opening)) return 'bash';

  const code = lines
    .slice(0, 60)
    .map((line) => endsOf(line.trimEnd()))
    .join('\n');
  const named = languagesNamedIn(hints);
  let best = { id: named[0] ?? '', score: 0 };

  for (const { id, signs } of languages) {
    const found = signs.filter((sign) => sign.test(code)).length;
    const score = found > 0 && named.includes(id) ? found + 0.5 : found;
    if (score > best.score) best = { id, score };
  }

  return best.id;
}
