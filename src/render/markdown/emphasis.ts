/** A pair of emphasis marks, with the text on both sides of it and between. */
interface Pair {
  mark: string;
  before: string;
  inside: string;
  after: string;
}

/** Whether marks that Markdown would pair belong to code that was written without backticks. */
export function isCode({ mark, before, inside, after }: Pair): boolean {
  if (mark === '~~') return false;

  // `__init__`
  if (mark === '__' && !/\s/.test(inside)) return true;

  // `a*b*c`, `x**2 + y**2` and `src/**/*.ts`. Chinese and Japanese have no spaces to put around emphasis.
  if (/[a-z\d)\]]$|\S\/$/i.test(before.slice(-2)) && /^[!-~]/.test(inside)) return true;

  // `**/tests/**`, `**/*.ts and lib/**/*.js` and `**kwargs or x**2`
  const endsInGlob = inside.endsWith('/') && (inside.startsWith('/') || /^[/*]|^\.\w/.test(after));
  if (mark.length === 2) return endsInGlob || (/\w/.test(inside.slice(-1)) && /^\d/.test(after));

  // `*.ts,*.js`, `count(*)`, `"*"`, `test_*`, and `*p = a*b`
  const isQuoted = /["']/.test(before.slice(-1)) && inside.startsWith(before.slice(-1));
  const touchesCode = /^(\.\w|[/)\],;>=*])/.test(inside) || /[/_=([<*]/.test(inside.slice(-1));
  return isQuoted || touchesCode || /\S[._=]$/.test(before.slice(-2)) || /^\.?[a-z\d]/i.test(after);
}
