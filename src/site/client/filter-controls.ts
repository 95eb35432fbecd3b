import { type Facet, facets, type Filterable } from '../../model/filters.ts';
import { type ListFilters, type WorkKind, workKinds } from '../../model/work/filters.ts';
import { facetCounts, filterLabels } from '../list/facets.ts';
import { html, type Markup } from '../markup.ts';
import { boundLabel, daysOf, startOfDay } from './date-range.ts';
import { part } from './elements.ts';
import { entriesFailure, loadEntries } from './entries.ts';
import { followArrows } from './menus.ts';

export interface FilterSettings {
  /** The reader changed the filters. The controls already show them. */
  onChange(filters: ListFilters): void;
  /** The sessions that the menus count. By default, all of the site's. */
  sessions?: () => Promise<Filterable[]>;
}

const limits = { valuesInMenu: 100, valuesWithoutField: 8 };

/** Brings a `Filters.astro` to life. Gives the function that makes it show some filters. */
export function filterControls(root: HTMLElement, settings: FilterSettings): (filters: ListFilters) => void {
  const { onChange, sessions = loadEntries } = settings;
  const dates = part<HTMLDetailsElement>(root, '[data-dates]');
  const dateFields = [...dates.querySelectorAll('input')];
  const work = root.querySelector<HTMLDetailsElement>('[data-work]');
  let filters: ListFilters = {};

  function show(next: ListFilters): void {
    filters = next;
    part(root, '.filter-chips').innerHTML = chipsOf(filters);

    for (const menu of root.querySelectorAll<HTMLElement>('[data-facet]')) {
      menu.classList.toggle('active', Boolean(filters[menu.dataset.facet as Facet]?.length));
    }

    work?.classList.toggle(
      'active',
      workKinds.some((kind) => filters[kind]?.length),
    );
    dates.classList.toggle('active', Boolean(filters.since ?? filters.before));
    for (const field of dateFields) {
      if (field !== document.activeElement) field.value = daysOf(filters)[field.name as 'since' | 'before'];
    }
  }

  function change(next: ListFilters): void {
    show(next);
    onChange(next);
  }

  function setValue(facet: Facet | WorkKind, value: string, isOn: boolean): void {
    const others = filters[facet]?.filter((other) => other !== value) ?? [];
    change({ ...filters, [facet]: isOn ? [...others, value] : others });
  }

  for (const menu of root.querySelectorAll<HTMLDetailsElement>('[data-facet]')) {
    const facet = menu.dataset.facet as Facet;
    const field = part<HTMLInputElement>(menu, '.field');
    const choices = part(menu, '.filter-choices');
    let counts: [string, number][] = [];

    const draw = () => (choices.innerHTML = choicesOf(counts, filters[facet] ?? [], field.value));

    menu.addEventListener('toggle', async () => {
      if (!menu.open) return;

      const all = await sessions().catch(() => null);
      if (!all) return void (choices.innerHTML = html`<p>${entriesFailure}</p>`.markup);

      counts = facetCounts(all, filters, facet);
      field.value = '';
      field.hidden = counts.length <= limits.valuesWithoutField;
      draw();
      if (matchMedia('(pointer: fine)').matches) field.focus();
    });

    field.addEventListener('input', draw);
    choices.addEventListener('change', ({ target }) => {
      const { value, checked } = target as HTMLInputElement;
      setValue(facet, value, checked);
    });
    followArrows(menu);
  }

  dates.addEventListener('change', ({ target }) => {
    const { name, value, validity } = target as HTMLInputElement;
    // While a year is typed it passes through 0002 and 0020, which `min` rules out.
    if (!validity.valid) return;
    change({ ...filters, [name]: value ? startOfDay(value, name === 'before' ? 1 : 0) : undefined });
  });

  work?.addEventListener('submit', (event) => {
    const form = event.target as HTMLFormElement;
    const typed = [...new FormData(form)].filter(([, value]) => String(value).trim());
    const added = typed.map(([kind, value]) => [
      kind,
      [...new Set(filters[kind as WorkKind]).add(String(value).trim())],
    ]);

    event.preventDefault();
    form.reset();
    work.open = false;
    part(work, 'summary').focus();
    if (added.length > 0) change({ ...filters, ...Object.fromEntries(added) });
  });

  root.addEventListener('click', ({ target }) => {
    const button = (target as Element).closest('button');
    if (!button?.name) return;

    const { name, value } = button;
    part(name === 'days' ? dates : root, 'summary').focus();

    if (name === 'days') {
      dates.open = false;
      change({ ...filters, since: startOfDay(undefined, 1 - Number(value)), before: undefined });
    } else if (name === 'all') change({});
    else if (name === 'since' || name === 'before') change({ ...filters, [name]: undefined });
    else setValue(name as Facet | WorkKind, value, false);
  });

  // The data is on its way by the time that a menu opens. A failure is met then.
  root.addEventListener('pointerover', () => sessions().catch(() => {}), { once: true });
  return show;
}

function choicesOf(counts: [string, number][], chosen: string[], typed: string): string {
  const matching = counts.filter(([value]) => value.toLowerCase().includes(typed.trim().toLowerCase()));
  const shown = matching.filter(([value], index) => index < limits.valuesInMenu || chosen.includes(value));
  const hidden = matching.length - shown.length;

  const choices = shown.map(
    ([value, count]) =>
      html`<label>
        <input type="checkbox" value="${value}" ${chosen.includes(value) && html`checked`} />
        <span title="${value}">${value}</span>
        <span class="count">${count.toLocaleString('en')}</span>
      </label>`,
  );

  const note = hidden > 0 ? `Type to find ${hidden.toLocaleString('en')} more.` : shown.length === 0 && 'None found.';
  return html`${choices}${note && html`<p>${note}</p>`}`.markup;
}

function chip(name: string, value: string, label: string): Markup {
  return html`<button type="button" class="chip" name="${name}" value="${value}" aria-label="Remove filter: ${label}">
    ${label}<span data-icon="close"></span>
  </button>`;
}

function chipsOf(filters: ListFilters): string {
  const chips = [
    ...[...facets, ...workKinds].flatMap(
      (name) => filters[name]?.map((value) => chip(name, value, `${filterLabels[name]}: ${value}`)) ?? [],
    ),
    ...(['since', 'before'] as const).flatMap((bound) =>
      filters[bound] ? chip(bound, '', boundLabel(bound, filters[bound])) : [],
    ),
  ];

  const clear = chips.length > 0 && html`<button type="button" class="button quiet" name="all">Clear filters</button>`;
  return html`${chips}${clear}`.markup;
}
