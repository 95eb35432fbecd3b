import { hash } from 'node:crypto';
import source from './assets/theme.js?raw';

const script = source.replace(/^\s*(?:\/\/.*\n)?/gm, '');

/** The one inline script, which saves every page a blocking request, and what allows it in the security policy. */
export const theme = { script, hash: `sha256-${hash('sha256', script, 'base64')}` };
