import type { Plugin } from 'vite';

/**
 * Astro looks for a component's script and style below its root when the two paths share no folder, as when we are
 * installed in /opt and the cache is in /tmp. Asked with Vite's prefix for absolute paths, it finds them.
 */
export function distantComponents(): Plugin {
  let astroLoad: Plugin['load'];

  return {
    name: 'threadpress:distant-components',
    configResolved({ plugins }) {
      astroLoad = plugins.find(({ name }) => name === 'astro:build')?.load;
    },
    load: {
      order: 'pre',
      filter: { id: /^\/.*\.astro\?astro&/ },
      handler(id, options) {
        return typeof astroLoad === 'object' ? astroLoad.handler.call(this, `/@fs${id}`, options) : undefined;
      },
    },
  };
}
