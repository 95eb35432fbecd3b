import { filterTest } from '../../model/filters.ts';
import type { ListFilters } from '../../model/work/filters.ts';
import { counted } from '../../render/words.ts';
import { insightsMarkup } from '../insights/charts.ts';
import { type InsightsData, insightsFile, insightsOf } from '../insights/figures.ts';
import { narrowed, viewAddress, viewAt } from '../list/view.ts';
import { html } from '../markup.ts';
import { part } from './elements.ts';
import { base, dataFile, entriesFailure, loadEntries, loadWork, workFilter } from './entries.ts';
import { filterControls } from './filter-controls.ts';

const charts = part(document, '.insights');
const status = part(document, '.page-heading [role=status]');
const loadInsights = dataFile(insightsFile, (data: InsightsData) => data);

const filtersOfPage = () => viewAt('', new URLSearchParams(location.search)).filters;
const expansions = new Map<string, number>();
let filters = filtersOfPage();

async function draw(wanted: ListFilters): Promise<void> {
  const [entries, tools, files, data, didWork] = await Promise.all([
    loadEntries(),
    loadWork('tool'),
    loadWork('file'),
    loadInsights(),
    workFilter(wanted),
  ]);
  if (wanted !== filters) return;

  const matches = filterTest(filters);
  const insights = insightsOf({ entries, tools, files, ...data }, (entry) => matches(entry) && didWork(entry));
  const addressOf = (more: ListFilters) => base + viewAddress({ filters: narrowed(wanted, more) });
  charts.innerHTML = insightsMarkup(insights, { addressOf, expansions }).markup;

  const [count, total] = [insights.totals[0]?.[1] ?? 0, entries.filter(({ trivial }) => !trivial).length];
  status.textContent = (count < total ? `${count.toLocaleString('en')} of ` : '') + counted(total, 'session');
}

async function refresh(): Promise<void> {
  // The figures on show would pass for those of the new filters.
  await draw(filters).catch(() => (charts.innerHTML = html`<div class="box empty">${entriesFailure}</div>`.markup));
  charts.ariaBusy = null;
}

const showFilters = filterControls(part(document, '.filters'), {
  onChange(changed) {
    filters = changed;
    history.pushState(null, '', viewAddress({ filters }) || location.pathname);
    void refresh();
  },
  sessions: async () => (await loadEntries()).filter(({ trivial }) => !trivial).filter(await workFilter(filters)),
});

charts.addEventListener('click', async ({ target }) => {
  const title = (target as Element).closest<HTMLElement>('[data-expand]')?.dataset.expand;
  if (!title) return;

  const rows = () => charts.querySelectorAll<HTMLElement>(`[data-chart="${title}"] :is(.ranking > li, tbody > tr)`);
  const shown = rows().length;
  expansions.set(title, (expansions.get(title) ?? 0) + 1);
  await refresh();

  const firstNew = rows()[shown];
  if (firstNew) Object.assign(firstNew, { tabIndex: -1 }).focus({ preventScroll: true });
});

addEventListener('popstate', () => {
  showFilters((filters = filtersOfPage()));
  void refresh();
});

showFilters(filters);

if (Object.keys(filters).length > 0) {
  charts.ariaBusy = 'true';
  void refresh();
}
