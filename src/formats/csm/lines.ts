/** An `unclear` line, such as a comment or a lone word, goes with its neighbours. */
export type LineKind = 'blank' | 'code' | 'prose' | 'unclear';

/** A line is judged by its two ends, which bounds the work of every pattern here. */
export function endsOf(line: string): string {
  return line.length > 240 ? `${line.slice(0, 160)} ${line.slice(-80)}` : line;
}

const programs =
  'npm|npx|pnpm|yarn|bun|pip3?|uv|poetry|cargo|rustup|git|gh|docker|kubectl|helm|terraform|curl|wget|sudo|apt|' +
  'apt-get|brew|mkdir|chmod|chown|cd|ls|rm|cp|mv|grep|rg|sed|awk|tar|ssh|rsync|echo|pytest|mvn|gradle|dotnet|psql|' +
  'systemctl|jq|xargs|du|df|ps|lsof|openssl|ffmpeg|aws|gcloud';

export const shellCommand = new RegExp(
  `^(?:\\$ \\w|(?:${programs}) (?!(?:is|are|was|has|can|will|does|and|or|to)\\b)[-\\w./~"'$]|` +
    'go (?:build|run|test|get|mod|install|vet)\\b|(?:python3?|node|make|find|cat|source|bash|sh|kill) \\S*[-./~]\\S|' +
    'cat [<>]|make \\w+$|export [A-Z_]+=|\\./\\w)',
  'm',
);

const codePatterns = [
  shellCommand,
  /^#!\/|^# ?(?:include ?[<"]|define |ifn?def |pragma )|^#!?\[|^<\?(?:php|xml)|^@@ -\d|^diff --git |^(?:---|\+\+\+) \S/,
  /^(?:package [\w.]+;?|import [\w.]+(?: as \w+|(?:, [\w.]+)*)|import .*["'(;]|from [\w.]+ import .+|require ["'].*)$/,
  /^(?:(?:export|default|pub|async|public|private|static|local) )*(?:def|func|fn|fun|function\*?) ?[\w.?!]* ?[(<[]/,
  /^(?:export )?(?:const|let|var|val|type|local) (?:mut )?(?:[\w$]+(?:<.*>)? ?[=:]|[{[])/,
  /^(?:var|type) \w+ (?:[*[]\S+|\w+\.\w+|func\(.*|bool|string|int\d*)$/,
  /^(?:class|module|def) [\w.:?!]+(?:\(.*\))?(?::| < [\w:]+)?$/,
  /^(?:if|elif|for|while|with|except)\b.*[=(<>[._].*:$|^for \w+(?:, \w+)* in \w+:$|^(?:try|else|finally):$/,
  /^(?:SELECT|INSERT INTO|UPDATE|DELETE FROM|CREATE|ALTER|DROP|WITH|FROM|WHERE|RUN|COPY|WORKDIR|CMD|ENV) \S/,
  /^select .* from \w+(?: where .*[=<>].*)?$/,
  /^[\w$@.[\]"']+(?:, \w+)*(?:: [\w[\], |]+)? ?(?:[-+*/|:?]|\|\|)?= ?[^\s=]/,
  /^(?:await |return |new |go |defer )?[\w$.:>!-]+\(.*\)$/,
  /^<[a-zA-Z!/][^>]*>(?:.*>)?$|^\[[\w.-]+\]$|^@[\w.]+(?:\(.*\))?$/,
  /^[{[(]$|^\[[[{"\d].*\]$|^\{.*\}$|^[})\]]+[,;]?$|^\} /,
  /\{$|[\w>]\($|[)\]'"\w];$|[)\]}]; ?(?:\/\/|#)|\{.*[;:].*\}$|; (?:do|then|done|fi)$| do(?: \|.*\|)?$/,
];

const comment = /^(?:\/\/|\/\*|\*\/|# |#$|-- |<!--|"""|''')/;
const markdownLead = /^(?:#{2,6} |> |\d+[.)] |\*\*\S|\|.*\|$)/;

/** A sentence may quote any code, so it is told by how it opens and ends. */
function isSentence(text: string): boolean {
  const words = text.replace(/`[^`]*`/g, 'code');

  if (/^\p{Lu}\p{Ll}*(?:['’]\p{Ll}+)?(?:[,:]? \p{Ll}+[ ,:.]|[.!:,]$)/u.test(words))
    return !/[{(]$|^\w+ \w+ =/.test(words);
  if (/^[^\0-\x7f]/.test(words) || /[。：？！]$/.test(words)) return !/[{;]$|^\S+ = |\/\/|# /.test(words);
  return /(?: \p{L}+){2}[.?!]$/u.test(words) && !/\/\/|# |-- /.test(words);
}

function readsAsWords(text: string): boolean {
  return /(?:^| )\p{L}+(?:,? \p{Ll}+){3}/u.test(text) || /^\p{Lu}.*[.!?:]$/u.test(text) || text.startsWith('`');
}

const setting = /^\s*(?:- )?[a-z][\w.-]*:(?: \S+| ["'[{].*)?$/;
const nestedLine = /^(?: {2}|\t)/;

/** One `key: value` is as likely a label; two in a row, or one with something under it, are settings. */
function startsSettings(line: string, next: string): boolean {
  if (!setting.test(line) || line.trimStart().startsWith('- ')) return false;
  return setting.test(next) || (line.endsWith(':') && nestedLine.test(next));
}

export function kindOf(line: string, nextLine = ''): LineKind {
  const text = endsOf(line.trim());

  if (text === '') return 'blank';
  if (comment.test(text) || /^[-*+] /.test(text)) return 'unclear';
  if (markdownLead.test(text) || isSentence(text)) return 'prose';
  if (startsSettings(text, endsOf(nextLine.trimEnd()))) return 'code';

  // A semicolon or a last "do" ends a clause as well as a statement.
  if (/^[\p{L} ,'’]+(?:;| do)$/u.test(text) && readsAsWords(text)) return 'prose';

  const statement = text.replace(/ +(?:\/\/|#) .*/, '');
  if (codePatterns.some((pattern) => pattern.test(statement))) return 'code';

  return readsAsWords(text) && !/^\s*[\w-]+: /.test(text.replace(/^\p{Lu}/u, '?')) ? 'prose' : 'unclear';
}
