import type { Format } from './format.ts';

/** A file belongs to the first format that claims it. */
export const formats: Format[] = [];
