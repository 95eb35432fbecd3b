import { createApp } from 'astro/app/entrypoint';
import options from 'virtual:threadpress/options';
import type { RenderPage } from './context.ts';
import { currentSummaries } from './loader.ts';

const app = createApp({ streaming: false });

/** The compiled site's one export. */
export const renderPage: RenderPage = async (path, props, { summaries, showsSamples }) => {
  const locals: App.Locals = { props, showsSamples };
  const request = new Request(`http://localhost${options.base}${path}`);
  const routeData = app.match(request);
  if (!routeData) throw new Error(`No route renders /${path}.`);

  const response = await currentSummaries.run(summaries, () => app.render(request, { locals, routeData }));
  if (locals.failure) throw locals.failure;
  return new Uint8Array(await response.arrayBuffer());
};
