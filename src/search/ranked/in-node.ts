// Pagefind's script gets its files with `fetch`, which in Node cannot read from a disk. Addresses of this scheme are
// therefore answered here, and every other request goes on to Node's own `fetch`.
const scheme = 'threadpress-index:';

type ReadFile = (path: string) => Uint8Array | undefined;

const readers = new Map<string, ReadFile>();
let served = 0;

function answerOwnScheme(): void {
  const nodeFetch = globalThis.fetch;

  globalThis.fetch = async (input, settings) => {
    if (typeof input !== 'string' || !input.startsWith(scheme)) return nodeFetch(input, settings);

    const { host, pathname } = new URL(input);
    const content = readers.get(host)?.(pathname.slice(1));
    return content ? new Response(content as Uint8Array<ArrayBuffer>) : new Response(null, { status: 404 });
  };
}

/** Lets Pagefind's script, which lies in `folder`, run in Node on the files that `read` gives. */
export function serveToPagefind(folder: string, read: ReadFile) {
  if (served === 0) answerOwnScheme();
  const host = `index-${served++}`;
  readers.set(host, read);

  return {
    root: `${scheme}//${host}/`,
    close: () => void readers.delete(host),

    importPagefind(): Promise<unknown> {
      const script = Buffer.from(read(`${folder}pagefind.js`) ?? []);
      return import(/* @vite-ignore */ `data:text/javascript;base64,${script.toString('base64')}`);
    },
  };
}
