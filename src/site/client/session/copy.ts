/** Pages served over plain HTTP have no clipboard API, only the older command. */
export function copyByCommand(contentByType: Record<string, string>): void {
  const fill = (event: ClipboardEvent) => {
    for (const [type, content] of Object.entries(contentByType)) event.clipboardData?.setData(type, content);
    event.preventDefault();
  };

  document.addEventListener('copy', fill);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  if (!isCopied) throw new Error('The browser refused to copy.');
}

async function write(text: string): Promise<void> {
  return isSecureContext ? navigator.clipboard.writeText(text) : copyByCommand({ 'text/plain': text });
}

const status = Object.assign(document.createElement('p'), { className: 'visually-hidden', role: 'status' });

/** Copies, and shows on the button whether it worked. Nothing is copied if the text fails to arrive. */
export async function copy(button: HTMLElement, text: string | Promise<string>): Promise<void> {
  if (!status.isConnected) document.querySelector('main')?.append(status);

  const copied = await Promise.resolve(text)
    .then(write)
    .then(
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
