import type { Format } from './format.ts';
import { stored } from './stored/index.ts';

/** A file belongs to the first format that claims it. */
export const formats: Format[] = [stored];
