const openMenus = () => document.querySelectorAll<HTMLDetailsElement>('details.menu[open]');

/** Makes each `details.menu` close as a menu does: on Escape, and when a click or the focus goes elsewhere. */
export function dismissMenus(): void {
  for (const type of ['pointerdown', 'focusin']) {
    document.addEventListener(type, ({ target }) => {
      for (const menu of openMenus()) menu.open = menu.contains(target as Node);
    });
  }

  document.addEventListener('keydown', ({ key }) => {
    if (key !== 'Escape') return;

    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector('summary')?.focus();
    }
  });
}

/** Lets the up and down arrows move the focus through a menu's controls. */
export function followArrows(menu: HTMLElement): void {
  menu.addEventListener('keydown', (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;

    const controls = [...menu.querySelectorAll<HTMLElement>('summary, input:not([hidden]), a, button')];
    controls[controls.indexOf(event.target as HTMLElement) + step]?.focus();
    event.preventDefault();
  });
}
