const transcript = document.querySelector<HTMLElement>('.transcript');

export function showOnly(view: string): void {
  if (transcript) transcript.dataset.show = view;

  for (const button of document.querySelectorAll<HTMLElement>('[data-view]')) {
    button.ariaPressed = String(button.dataset.view === view);
  }
}

export function toggleConversation(): void {
  showOnly(transcript?.dataset.show === 'conversation' ? 'all' : 'conversation');
}

export function setFolds(open: boolean): void {
  if (open) showOnly('all');
  for (const fold of transcript?.querySelectorAll('details') ?? []) fold.open = open;
}
