import { hash } from 'node:crypto';
import options from 'virtual:threadpress/options';
import { getSessions, oncePerBuild } from '../sessions.ts';
import { dataFiles } from './files.ts';

/** The JSON that pages fetch. It is published as `data/<file>.json`, a name that changes with its content. */
export const getDataFiles = oncePerBuild(async () =>
  Object.entries(dataFiles(await getSessions(), options.prices)).map(([name, data]) => {
    const json = JSON.stringify(data);
    return { name, json, file: `${name.replace(/\.json$/, '')}.${hash('sha256', json).slice(0, 12)}` };
  }),
);
