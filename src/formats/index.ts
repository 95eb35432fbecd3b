import { claudeCode } from './claude-code/index.ts';
import { codex } from './codex/index.ts';
import { csm } from './csm/index.ts';
import type { Format } from './format.ts';
import { specStory } from './specstory/index.ts';
import { stored } from './stored/index.ts';

/** A file belongs to the first format that detects it. */
export const formats: Format[] = [stored, claudeCode, codex, csm, specStory];
