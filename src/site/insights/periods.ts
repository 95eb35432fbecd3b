export type PeriodUnit = 'day' | 'week' | 'month' | 'year';

/** `[since, before)`, as ISO times in UTC. */
export interface Period {
  since: string;
  before: string;
}

const maxPeriods = 64;
const dayLength = 86_400_000;

/** Each gives the start of the period that lies `offset` periods after the one that holds a time. */
const starts: Record<PeriodUnit, (time: Date, offset: number) => number> = {
  day: (time, offset) => (Math.floor(time.getTime() / dayLength) + offset) * dayLength,
  week: (time, offset) => starts.day(time, offset * 7 - ((time.getUTCDay() + 6) % 7)),
  month: (time, offset) => Date.UTC(time.getUTCFullYear(), time.getUTCMonth() + offset),
  year: (time, offset) => Date.UTC(time.getUTCFullYear() + offset, 0),
};

export function periodOf(unit: PeriodUnit, time: string, offset = 0): Period {
  const start = (periods: number) => new Date(starts[unit](new Date(time), periods)).toISOString();
  return { since: start(offset), before: start(offset + 1) };
}

/** The shortest periods that cover some times, given oldest first, with few enough bars for a chart. */
export function periodsOver(times: string[]): { unit: PeriodUnit; periods: Period[] } {
  const [first, last] = [times[0], times.at(-1)];
  if (!first || !last) return { unit: 'day', periods: [] };

  for (const unit of ['day', 'week', 'month', 'year'] as const) {
    if (starts[unit](new Date(first), maxPeriods) <= Date.parse(last)) continue;

    const periods = Array.from({ length: maxPeriods }, (_, offset) => periodOf(unit, first, offset));
    return { unit, periods: periods.filter(({ since }) => since <= last) };
  }

  // Only a wrong clock spreads sessions this far, so the empty years are left out.
  const years = Map.groupBy(times, (time) => time.slice(0, 4));
  return { unit: 'year', periods: [...years.values()].map(([time = first]) => periodOf('year', time)) };
}
