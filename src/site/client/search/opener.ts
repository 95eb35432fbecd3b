/** Opens search from the top bar, `/` and Ctrl-K. All the rest loads only then. */
export function offerSearch(): void {
  const dialog = document.querySelector<HTMLDialogElement>('.search-dialog');
  const input = document.querySelector<HTMLInputElement>('.search-panel input');
  let loading: Promise<void> | undefined;

  function open(event: Event) {
    event.preventDefault();
    if (dialog) {
      dialog.showModal();
      loading ??= import('./dialog.ts').then(
        ({ startDialog }) => startDialog(dialog),
        // The site was rebuilt under this page, and the search page has the new script.
        () => input?.form?.submit(),
      );
    }
    input?.focus();
    input?.select();
  }

  document.querySelector<HTMLElement>('.search-opener')?.addEventListener('click', (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.shiftKey) open(event);
  });

  addEventListener('keydown', (event) => {
    const isTyping = (event.target as Element).matches('textarea, select, input:not([type=checkbox], [type=radio])');
    if (event.ctrlKey || event.metaKey ? event.key === 'k' : event.key === '/' && !isTyping) open(event);
  });
}
