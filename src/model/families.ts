import { providerOf } from './providers.ts';
import type { Session } from './session.ts';

/** What a summary of a session puts first. */
export type Emphasis = 'code' | 'explanation';

export interface ModelFamily {
  key: string;
  emphasis: Emphasis;
  /** A model's id, without any `vendor/` before it, as a name for people. */
  display(id: string): string;
}

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
const words = (id: string) => id.split('-').filter(Boolean).map(capitalised).join(' ');

/** `claude-opus-4-7`, `claude-4.7-opus` and `claude-opus-4-7-20260401` are all Opus 4.7. */
function claudeName(id: string): string {
  const idParts = id.replace(/^claude-?|-\d{8}\b/gi, '').split('-');
  const isNumber = (part: string) => /^[\d.]+$/.test(part);
  const [tier = '', ...rest] = idParts.filter((part) => !isNumber(part)).map(capitalised);

  return [tier || 'Claude', idParts.filter(isNumber).join('.'), ...rest].filter(Boolean).join(' ');
}

const families: (ModelFamily & { spelling: RegExp })[] = [
  { key: 'claude', spelling: /^(claude|opus|sonnet|haiku)\b/i, emphasis: 'explanation', display: claudeName },
  { key: 'gpt', spelling: /^(gpt|codex)\b/i, emphasis: 'code', display: (id) => words(id).replace(/^gpt /i, 'GPT-') },
  { key: 'gpt', spelling: /^o\d\b/, emphasis: 'code', display: (id) => id },
  { key: 'gemini', spelling: /^gemini\b/i, emphasis: 'explanation', display: words },
  {
    key: 'deepseek',
    spelling: /^deepseek\b/i,
    emphasis: 'code',
    display: (id) => words(id).replace(/^deepseek/i, 'DeepSeek'),
  },
  { key: 'composer', spelling: /^composer\b/i, emphasis: 'code', display: words },
];

const unknownFamily: ModelFamily = { key: 'default', emphasis: 'explanation', display: (id) => id };

const withoutVendor = (model: string) => model.slice(model.lastIndexOf('/') + 1);

export function familyOf(model: string | undefined): ModelFamily {
  return families.find(({ spelling }) => spelling.test(withoutVendor(model ?? ''))) ?? unknownFamily;
}

/** Where no model is recorded, an agent that is named after a family stands for it. */
export function emphasisOf({ models, provider }: Pick<Session, 'models' | 'provider'>): Emphasis {
  return familyOf(models[0] ?? providerOf(provider).key).emphasis;
}

// Filters and charts ask for the same few names once for each session.
const modelNames = new Map<string, string>();

export function modelName(model: string): string {
  let name = modelNames.get(model);

  if (name === undefined) {
    const family = familyOf(model);
    modelNames.set(model, (name = family.display(family === unknownFamily ? model : withoutVendor(model))));
  }

  return name;
}
