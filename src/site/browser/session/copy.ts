/** Pages served over plain HTTP have no clipboard API, only the older command. */
async function write(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);

  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };

  document.addEventListener('copy', fill, { once: true });
  if (!document.execCommand('copy')) throw new Error('The browser refused to copy.');
}

const status = Object.assign(document.createElement('p'), { className: 'visually-hidden', role: 'status' });

/** Copies, and shows on the button whether it worked. */
export async function copy(button: HTMLElement, text: string): Promise<void> {
  if (!status.isConnected) document.querySelector('main')?.append(status);

  const copied = await write(text).then(
    () => true,
    () => false,
  );

  button.dataset.copied = String(copied);
  status.textContent = copied ? 'Copied' : 'Could not copy';

  setTimeout(() => {
    delete button.dataset.copied;
    status.textContent = '';
  }, 1600);
}
