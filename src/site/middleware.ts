import type { MiddlewareHandler } from 'astro';

/** Astro would log an error and answer with an error page. The build needs the error itself. */
export const onRequest: MiddlewareHandler = (context, next) =>
  next().catch((error: unknown) => {
    context.locals.failure = error;
    return new Response();
  });
