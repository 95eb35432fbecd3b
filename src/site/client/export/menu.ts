import { messageOf } from '../../../model/errors.ts';
import { parseTurnRanges } from '../../../model/turn-ranges.ts';
import { followArrows } from '../menus.ts';
import { sessionOfPage } from '../session-data.ts';
import { copyByCommand } from '../session/copy.ts';

const menu = document.querySelector<HTMLDetailsElement>('.export-menu');
const status = menu?.querySelector('[role=status]');

/** Loads the exporter, which is far larger than the page's own script, only now. */
async function loadDocuments() {
  const field = (name: string) => menu?.querySelector<HTMLInputElement>(`[name=${name}]`);
  const ranges = field('turns')?.value.trim();
  const turns = ranges ? parseTurnRanges(ranges) : undefined;
  if (turns === null) throw new Error('Write turns such as 3-7, 5- or 1,4-6.');

  const [{ documentsOf }, session] = await Promise.all([import('./documents.ts'), sessionOfPage(document)]);
  const permalink = new URL(menu?.dataset.permalink ?? '', location.href).href;
  const detail = field('conversation')?.checked ? 'conversation' : 'full';
  return documentsOf(session, permalink, { turns, detail }, menu?.dataset.subfolder);
}

/** Browsers allow a write only during the click, so the clipboard is handed a promise of each type. */
async function copy(types: string[], content: Promise<Record<string, string>>): Promise<void> {
  const blobOf = async (type: string) => new Blob([(await content)[type] ?? ''], { type });

  try {
    if (!isSecureContext) return copyByCommand(await content);

    const blobs = Object.fromEntries(types.map((type) => [type, blobOf(type)]));
    await Promise.all([navigator.clipboard.write([new ClipboardItem(blobs)]), ...Object.values(blobs)]);
  } catch {
    // If it was the loading that failed, that is the error to show.
    await content;
    const cause = isSecureContext
      ? 'The browser refused the clipboard.'
      : 'The clipboard is unavailable over plain HTTP.';
    throw new Error(`${cause} Download the Markdown and paste that.`);
  }
}

function download(file: File): string {
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: file.name }).click();
  return 'Downloaded.';
}

/** Each says what it did. */
const actions: Record<string, () => Promise<string>> = {
  async notion() {
    await copy(
      ['text/plain'],
      loadDocuments().then(({ forNotion }) => forNotion()),
    );
    return 'Copied. Paste it into a Notion page.';
  },

  async confluence() {
    await copy(
      ['text/html', 'text/plain'],
      loadDocuments().then(({ forConfluence }) => forConfluence()),
    );
    return 'Copied. Paste it into the Confluence editor.';
  },

  markdown: async () => download((await loadDocuments()).markdownFile()),
  html: async () => download(await (await loadDocuments()).htmlFile()),
};

if (menu && status) {
  followArrows(menu);
  menu.addEventListener('toggle', () => (status.textContent = ''));

  for (const [name, act] of Object.entries(actions)) {
    menu.querySelector(`[data-export=${name}]`)?.addEventListener('click', async () => {
      status.textContent = 'Preparing…';
      status.textContent = await act().catch(messageOf);
    });
  }
}
