// Renders the components outside a site, with Astro's compiler and its Container API. Starting Vite for this would
// take several times as long as the export itself.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transform } from '@astrojs/compiler-rs';
import { experimental_AstroContainer as AstroContainer } from 'astro/container';
import { build, type Plugin } from 'esbuild';
import { messageOf, UserError } from '../../model/errors.ts';
import { packageRoot } from '../../options/installation.ts';
import type { Options } from '../../options/schema.ts';
import { componentPath, componentsModule } from './overrides.ts';

export interface CompiledComponent {
  render(props: Record<string, unknown>): Promise<string>;
  /** The styles of the team's own components. */
  styles: string;
}

const compiled = new Map<string, Promise<CompiledComponent>>();

/** One of the components in this folder, with the team's overrides in the place of those that it uses. */
export function compileComponent(name: string, overrides: Options['components'] = {}): Promise<CompiledComponent> {
  const key = JSON.stringify([name, overrides]);
  const component = compiled.get(key) ?? compile(componentPath(name), overrides);
  compiled.set(key, component);
  return component;
}

async function compile(path: string, overrides: Options['components']): Promise<CompiledComponent> {
  const styles = new Map<string, string>();
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    write: false,
    outdir: 'unused',
    format: 'esm',
    platform: 'node',
    logLevel: 'silent',
    alias: { 'threadpress/components': join(packageRoot, 'src', 'render', 'components', 'index.ts') },
    plugins: [astroFiles(overrides, styles)],
  }).catch((error: unknown) => {
    throw new UserError(`The components do not compile: ${messageOf(error)}`);
  });

  const output = (extension: string) => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '';
  const [module, container] = await Promise.all([
    import(/* @vite-ignore */ `data:text/javascript;base64,${Buffer.from(output('.js')).toString('base64')}`),
    AstroContainer.create(),
  ]);

  return {
    render: (props) => container.renderToString(module.default, { props }),
    styles:
      output('.css') +
      [...styles.keys()]
        .sort()
        .map((file) => styles.get(file))
        .join(''),
  };
}

function astroFiles(overrides: Options['components'], styles: Map<string, string>): Plugin {
  return {
    name: 'astro-files',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^astro\// }, ({ path }) => ({ path: import.meta.resolve(path), external: true }));
      onResolve({ filter: /^virtual:threadpress\/components$/ }, ({ path }) => ({ path, namespace: 'overrides' }));
      onResolve({ filter: /\?astro&/ }, ({ path }) => ({ path, namespace: 'empty' }));

      onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
      onLoad({ filter: /./, namespace: 'overrides' }, () => ({
        contents: componentsModule(overrides),
        resolveDir: packageRoot,
      }));

      onLoad({ filter: /\.astro$/ }, ({ path }) => {
        const { code, css, diagnostics } = transform(readFileSync(path, 'utf8'), {
          filename: path,
          internalURL: 'astro/compiler-runtime',
          compact: 'jsx',
          resultScopedSlot: true,
          scopedStyleStrategy: 'attribute',
          resolvePath: (specifier) => specifier,
        });
        styles.set(path, css.join(''));

        const errors = diagnostics.filter(({ severity }) => severity === 'error');
        return {
          contents: code,
          loader: 'ts',
          resolveDir: dirname(path),
          errors: errors.map(({ text }) => ({ text: `${path}: ${text}` })),
        };
      });
    },
  };
}
