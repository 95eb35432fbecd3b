// A blocking script, so that the chosen theme is set before the first paint.
{
  const root = document.documentElement;
  const key = 'threadpress-theme';
  const show = (theme) => (root.dataset.theme = theme === 'light' || theme === 'dark' ? theme : 'system');

  // A browser that blocks storage still switches for this page.
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };

  const showStored = () => show(withStorage((storage) => storage.getItem(key)));
  showStored();
  addEventListener('storage', showStored);

  addEventListener('click', ({ target }) => {
    if (!target.closest?.('.theme-switch')) return;

    // The first press always changes the look.
    const order = matchMedia('(prefers-color-scheme: dark)').matches ? ['light', 'dark'] : ['dark', 'light'];
    const theme = show(order[order.indexOf(root.dataset.theme) + 1]);
    withStorage((storage) => storage.setItem(key, theme));
  });
}
