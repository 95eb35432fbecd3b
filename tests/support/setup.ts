import * as fc from 'fast-check';
import { afterAll } from 'vitest';
import { removeTemporaryFolders, temporaryFolder } from './files.ts';

process.env.HOME = process.env.USERPROFILE = temporaryFolder();
fc.configureGlobal({ seed: 20270102 });
afterAll(removeTemporaryFolders);
