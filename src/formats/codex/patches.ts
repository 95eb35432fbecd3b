export { diffsOfPatch } from '../native/diffs.ts';
