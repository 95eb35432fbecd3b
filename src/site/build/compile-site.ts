// Runs in a process of its own, which gives Astro's memory back as soon as the templates are compiled.
import { once } from 'node:events';
import { build } from 'astro';
import { messageOf } from '../../model/errors.ts';
import type { Options } from '../../options/schema.ts';
import { threadpress } from '../integration.ts';
import { distantComponents } from './distant-components.ts';

export type CompileResult = { modules: string[] } | { failure: string };

async function compile(options: Options): Promise<CompileResult> {
  const modules = new Set<string>();

  try {
    await build({
      configFile: false,
      logLevel: 'silent',
      cacheDir: 'cache',
      integrations: [threadpress(options)],
      vite: {
        cacheDir: 'cache',
        css: { postcss: {} },
        plugins: [
          distantComponents(),
          {
            name: 'threadpress:modules',
            buildEnd() {
              for (const id of this.getModuleIds()) modules.add(id.replace(/\?.*/, ''));
            },
          },
        ],
      },
    });
  } catch (error) {
    return { failure: messageOf(error) };
  }

  return { modules: [...modules] };
}

// Without its parent there is nobody to take the result.
process.on('disconnect', () => process.exit());

const [options] = await once(process, 'message');
process.send?.(await compile(options));
