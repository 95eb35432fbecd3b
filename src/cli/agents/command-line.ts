import { basename } from 'node:path';
import { familyOf } from '../../model/families.ts';

const subcommands = new Set(['code', 'e', 'exec', 'run']);

/** Flags of the well-known agents that take no value, or whose value is the prompt. */
const precedesPrompt =
  /^(--|-[cpqy]|--(print|continue|json|verbose|quiet|force|yolo|oss|full-auto|ephemeral|(skip|dangerously|no)-.+))$/;

function valueOf(args: string[], names: string[]): string | undefined {
  const values = args.flatMap((word, index) => {
    const joined = names.find((name) => word.startsWith(`${name}=`));
    if (joined) return word.slice(joined.length + 1);
    return names.includes(word) ? (args[index + 1] ?? []) : [];
  });
  return values.at(-1);
}

/** Where no flag names the model, a program such as `codex` stands for it, as in CSM's own records. */
export function modelOf([program = '', ...args]: string[]): string {
  const name = basename(program);
  return valueOf(args, ['--model', '-m']) ?? (familyOf(name).key === 'default' ? '' : name);
}

/** The word of an agent's command line that is its prompt, or `''`. */
export function promptOf([program = '', ...args]: string[]): string {
  // To Codex, -c and -p name a setting and a profile.
  const takesValue = (word = '') =>
    word.startsWith('-') && !word.includes('=') && (!precedesPrompt.test(word) || isCodexSetting(word));
  const isCodexSetting = (word: string) => basename(program) === 'codex' && /^-[cp]$/.test(word);

  const words = args.flatMap((word, index) => (/^-\S*$|^--[\w-]+=/.test(word) ? [] : { word, flag: args[index - 1] }));
  const free = words.filter(({ word, flag }) => !takesValue(flag) && !subcommands.has(word));
  const isSentence = ({ word, flag = '' }: (typeof words)[number]) =>
    /\s/.test(word) && !/^--\S*(system|tools)/i.test(flag);

  return (
    valueOf(args, ['--prompt']) ?? (free.find(isSentence) ?? free.at(-1) ?? words.findLast(isSentence))?.word ?? ''
  );
}
