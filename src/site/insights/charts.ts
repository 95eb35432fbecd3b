import { formatTime } from '../../model/times.ts';
import { formatCost, tokenKinds, totalTokens, type UsageDimension, type UsageRow } from '../../model/usage.ts';
import type { ListFilters } from '../../model/work/filters.ts';
import { counted } from '../../render/words.ts';
import { html, type Markup } from '../markup.ts';
import type { Activity } from './activity.ts';
import type { Insights, Ranking } from './figures.ts';
import { figure, percent, scaleUpTo } from './numbers.ts';
import { periodOf } from './periods.ts';

// The build draws these for the whole site, and the browser draws them again when a filter changes.

export interface ChartSettings {
  /** The list's address for the sessions behind a bar. */
  addressOf(filters: ListFilters): string;
  /** How many times the reader has asked each chart for more rows, by its title. */
  expansions?: Map<string, number>;
}

const rowsShown = { atFirst: 8, perExpansion: 200 };

/** The rows that a chart shows, and a button for the rest. */
function shownRows<Row>(title: string, rows: Row[], { expansions }: ChartSettings): [Row[], Markup | false] {
  const limit = rowsShown.atFirst + (expansions?.get(title) ?? 0) * rowsShown.perExpansion;
  const hidden = rows.length - limit;
  const label =
    hidden > rowsShown.perExpansion ? `Show more of ${figure(rows.length)}` : `Show all ${figure(rows.length)}`;

  const button = html`<button
    type="button"
    class="button quiet needs-script"
    data-expand="${title}"
    aria-label="${label}: ${title}"
  >
    ${label}
  </button>`;
  return [rows.slice(0, limit), hidden > 0 && button];
}

function chart(title: string, aside: Markup, ...content: (Markup | false)[]): Markup {
  return html`<section class="box chart" data-chart="${title}">
    <header>
      <h2>${title}</h2>
      ${aside}
    </header>
    ${content}
  </section>`;
}

function rankingChart({ title, unit, bars }: Ranking, settings: ChartSettings): Markup {
  const most = bars[0]?.value ?? 1;
  const [shown, more] = shownRows(title, bars, settings);

  const items = shown.map(
    ({ name, value, filters, note, provider }) =>
      html`<li ${provider && html`data-provider="${provider}"`}>
        <a href="${settings.addressOf(filters)}" title="${name}: ${counted(value, unit)}">
          <svg aria-hidden="true"><rect width="${percent(value / most)}" height="100%" rx="4" /></svg>
          <span class="name"><bdi>${name}</bdi></span> ${note && html`<span class="note">${note}</span>`}
          <span class="value">${figure(value, most)}</span>
        </a>
      </li>`,
  );

  return chart(
    title,
    html`<p>${unit}s</p>`,
    html`<ol class="ranking">
      ${items}
    </ol>`,
    more,
  );
}

// Places are percentages and there is no viewBox, so the chart fills any width while its text keeps its size.
function activityChart({ unit, series, columns }: Activity, { addressOf }: ChartSettings): Markup {
  const totalOf = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);
  const scale = scaleUpTo(Math.max(...columns.map(({ counts }) => totalOf(counts))));
  const top = scale.at(-1) ?? 1;
  const slots = Math.max(columns.length, 8);
  const tickStep = Math.ceil(slots / 8);
  const across = (slot: number) => percent((slot + (slots - columns.length) / 2) / slots);
  const down = (count: number) => percent(1 - count / top);
  const accentOf = (index: number) => series[index]?.key && html`data-provider="${series[index].key}"`;

  const gridLines = scale.map(
    (count) =>
      html`<line x1="0" x2="100%" y1="${down(count)}" y2="${down(count)}" />
        <text y="${down(count)}" dx="-8" dy="4" text-anchor="end">${figure(count)}</text>`,
  );

  const ticks = columns.map(
    ({ tick }, slot) =>
      slot % tickStep === 0 &&
      slot <= slots * 0.92 &&
      html`<text class="tick-${(slot / tickStep) % 3}" x="${across(slot + 0.5)}" y="100%" dy="20" text-anchor="middle"
        >${tick}</text
      >`,
  );

  const stacks = columns.map(({ name, period, counts }, slot) => {
    const shares = series.flatMap(({ name }, index) => (counts[index] ? `${name} ${counts[index]}` : []));
    const description = `${name}: ${counted(totalOf(counts), 'session')} (${shares.join(', ')})`;
    const parts = counts.map(
      (count, index) =>
        count > 0 &&
        html`<rect
          ${accentOf(index)}
          x="${across(slot + 0.14)}"
          y="${down(totalOf(counts.slice(0, index + 1)))}"
          width="${percent(0.72 / slots)}"
          height="${percent(count / top)}"
        />`,
    );

    return (
      totalOf(counts) > 0 &&
      html`<a href="${addressOf(period)}" aria-label="${description}">
        <title>${description}</title>
        <rect class="slot" x="${across(slot)}" width="${percent(1 / slots)}" height="100%" />${parts}
      </a>`
    );
  });

  const title = `Sessions per ${unit}`;
  const legend = html`<ul class="legend">
    ${series.map(({ name }, index) => html`<li ${accentOf(index)}>${name}</li>`)}
  </ul>`;
  return chart(
    title,
    legend,
    html`<svg class="activity" role="group" aria-label="${title}">
      <g aria-hidden="true">${gridLines}${ticks}</g>
      ${stacks}
    </svg>`,
  );
}

const tokenNames = { input: 'Input', output: 'Output', cacheRead: 'Read from cache', cacheWrite: 'Written to cache' };

/** A figure, with the number of sessions that it covers. */
function covered(value: Markup | string | null, count: number, { sessions }: UsageRow): Markup {
  const share = count === sessions ? counted(count, 'session') : `${figure(count)} of ${counted(sessions, 'session')}`;
  return html`${value ?? html`<span class="muted">Unknown</span>`} <small>${share}</small>`;
}

function tokensOf(row: UsageRow): Markup {
  const { usage } = row;
  const kinds = tokenKinds.map((kind) => `${tokenNames[kind]}: ${figure(usage?.[kind] ?? 0)}`).join(', ');
  return covered(
    usage && html`<span title="${kinds}">${figure(totalTokens(usage))}</span>`,
    row.sessionsWithUsage,
    row,
  );
}

const costOf = (row: UsageRow) => covered(formatCost(row), row.sessionsWithCost, row);

function usageLabel({ group }: UsageRow, dimension: UsageDimension, { addressOf }: ChartSettings): Markup {
  const value = group[dimension];
  const note = group.subagent && html` <span class="muted">subagents</span>`;
  if (!value) return html`<span class="muted">No ${dimension} recorded</span>${note}`;

  if (dimension === 'month') {
    const period = periodOf('month', value);
    return html`<a href="${addressOf(period)}">${formatTime(period.since, 'date', 'UTC').slice(2)}</a>`;
  }

  // The list knows only a session's own models.
  return note ? html`${value}${note}` : html`<a href="${addressOf({ [dimension]: [value] })}">${value}</a>`;
}

function usageTable(dimension: UsageDimension, rows: UsageRow[], settings: ChartSettings): Markup {
  const title = `Usage by ${dimension}`;
  const [shown, more] = shownRows(title, rows, settings);
  const heading = dimension.charAt(0).toUpperCase() + dimension.slice(1);

  const body = shown.map(
    (row) =>
      html`<tr>
        <th scope="row">${usageLabel(row, dimension, settings)}</th>
        <td>${tokensOf(row)}</td>
        <td>${costOf(row)}</td>
      </tr>`,
  );
  const head = [heading, 'Tokens', 'Estimated cost'].map((name) => html`<th scope="col">${name}</th>`);
  return chart(
    title,
    html``,
    html`<table class="usage">
      <thead>
        <tr>
          ${head}
        </tr>
      </thead>
      <tbody>
        ${body}
      </tbody>
    </table>`,
    more,
  );
}

function totalsBox(totals: [label: string, value: Markup | string][]): Markup {
  return html`<dl class="box totals">
    ${totals.map(
      ([label, value]) =>
        html`<div>
          <dt>${label}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}

function usageSection({ total, tables }: NonNullable<Insights['usage']>, settings: ChartSettings): Markup {
  const kinds = tokenKinds.map((kind): [string, Markup] => [
    tokenNames[kind],
    covered(figure(total.usage?.[kind] ?? 0), total.sessionsWithUsage, total),
  ]);
  const charts = tables
    .filter(([dimension, rows]) => rows.some(({ group }) => group[dimension]))
    .map(([dimension, rows]) => usageTable(dimension, rows, settings));

  return html`${totalsBox([['Tokens', tokensOf(total)], ['Estimated cost', costOf(total)], ...kinds])}
    <div class="chart-row">${charts.slice(0, 2)}</div>
    ${charts.length > 2 && html`<div class="chart-row">${charts.slice(2)}</div>`}`;
}

export function insightsMarkup({ totals, activity, rankings, usage }: Insights, settings: ChartSettings): Markup {
  if (totals.length === 0) return html`<div class="box empty"><strong>No sessions to chart</strong></div>`;

  const costs =
    ' Costs are estimates, at list prices unless the site sets its own. ≥ marks one that leaves out tokens with no known price.';

  return html`${[
    totalsBox(totals.map(([label, value]) => [label, figure(value)])),
    activity.columns.length > 0 && activityChart(activity, settings),
    usage && usageSection(usage, settings),
    rankings.map((row) => html`<div class="chart-row">${row.map((ranking) => rankingChart(ranking, settings))}</div>`),
    html`<p class="insights-note">
      Days are in UTC, and sessions with no conversation are not counted.${usage && costs}
    </p>`,
  ]}`;
}
