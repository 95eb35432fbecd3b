import type { Filterable } from '../../model/filters.ts';
import { providerOf } from '../../model/providers.ts';
import { formatTime } from '../../model/times.ts';
import { tally } from '../list/facets.ts';
import { type Period, periodsOver, type PeriodUnit } from './periods.ts';

export interface Activity {
  unit: PeriodUnit;
  /** The providers with most sessions, then one without a key for all the others. */
  series: { name: string; key?: string }[];
  /** `counts` follows `series`. */
  columns: { name: string; tick: string; period: Period; counts: number[] }[];
}

const maxSeries = 5;

function namesOf(unit: PeriodUnit, since: string): { name: string; tick: string } {
  const words = formatTime(since, 'date', 'UTC').split(' ');
  const tick = words.slice({ day: 0, week: 0, month: 1, year: 2 }[unit]).join(' ');

  return { tick, name: unit === 'week' ? `Week of ${tick}` : tick };
}

/** Sessions over time, by provider. `sessions` is newest first. */
export function activityOf(sessions: Filterable[]): Activity {
  const dated = sessions.filter(({ startedAt }) => startedAt).reverse();
  const { unit, periods } = periodsOver(dated.map(({ startedAt }) => startedAt ?? ''));

  // Two providers that share an accent could not be told apart, so the lesser goes with the others.
  const byHue = Map.groupBy(tally(dated, 'provider'), ([name]) => providerOf(name).hue);
  const names = [...byHue.values()].slice(0, maxSeries).map(([leader]) => leader?.[0] ?? '');
  let next = 0;

  const columns = periods.map((period) => {
    const counts = new Array<number>(names.length + 1).fill(0);

    for (let session; (session = dated[next]) && (session.startedAt ?? '') < period.before; next++) {
      const found = names.indexOf(session.provider ?? '');
      const series = found === -1 ? names.length : found;
      counts[series] = (counts[series] ?? 0) + 1;
    }

    return { ...namesOf(unit, period.since), period, counts };
  });

  const others = columns.some(({ counts }) => counts.at(-1)) ? [{ name: 'Others' }] : [];
  return { unit, columns, series: [...names.map((name) => ({ name, key: providerOf(name).key })), ...others] };
}
