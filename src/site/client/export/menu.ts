import { messageOf } from '../../../model/errors.ts';
import { followArrows } from '../menus.ts';
import { sessionOfPage } from '../session-data.ts';
import { copyByCommand } from '../session/copy.ts';

const menu = document.querySelector<HTMLDetailsElement>('.export-menu');
const status = menu?.querySelector('[role=status]');

/** Loads the exporter, which is far larger than the page's own script, only now. */
async function loadDocuments() {
  const [{ documentsOf }, session] = await Promise.all([import('./documents.ts'), sessionOfPage(document)]);
  const permalink = new URL(menu?.dataset.permalink ?? '', location.href).href;
  return documentsOf(session, permalink, menu?.querySelector('input')?.checked ? 'conversation' : 'full');
}

/** Browsers allow a write only during the click, so the clipboard is handed a promise of each type. */
async function copy(types: string[], content: Promise<Record<string, string>>): Promise<void> {
  const blobOf = async (type: string) => new Blob([(await content)[type] ?? ''], { type });

  try {
    if (!isSecureContext) return copyByCommand(await content);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(types.map((type) => [type, blobOf(type)])))]);
  } catch {
    // If it was the loading that failed, that is the error to show.
    await content;
    const cause = isSecureContext
      ? 'The browser refused the clipboard.'
      : 'The clipboard is unavailable over plain HTTP.';
    throw new Error(`${cause} Download the Markdown and paste that.`);
  }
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

  async markdown() {
    const file = (await loadDocuments()).markdownFile();
    Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: file.name }).click();
    return 'Downloaded.';
  },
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
