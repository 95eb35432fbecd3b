export interface Time {
  /** ISO 8601 in UTC. A time with no zone is given as if it were UTC. */
  iso: string;
  hasZone: boolean;
}

const months = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const separator = '(?:[-/]|\\. ?)';
const weekday = '(?:[a-z]{3,9},? )??';
const monthName = '(?<name>[a-z]{3,9})\\.?';

// `first` and `second` are a day and a month in either order. With dots, the day always leads.
const datePatterns = [
  `(?<year>\\d{4})(?:${separator}|[年년] ?)(?<month>\\d\\d?)(?:${separator}|[月월] ?)(?<day>\\d\\d?)[.日일]?`,
  '(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)(?=T)',
  '(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?(?<year>\\d{4}|\\d\\d)(?:\\.| г\\.)?',
  '(?<first>\\d\\d?)[-/](?<second>\\d\\d?)[-/](?<year>\\d{4}|\\d\\d)',
  `${weekday}(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?[ -]${monthName}[ ,-]+(?<year>\\d{4}|\\d\\d)`,
  `${weekday}${monthName} (?<day>\\d\\d?)(?:st|nd|rd|th)?,? (?<year>\\d{4})`,
].map((pattern) => new RegExp(`^${pattern}(?!\\d)`, 'i'));

const morning = 'a\\.? ?m\\.?|上午|午前|오전';
const afternoon = 'p\\.? ?m\\.?|下午|晚上|午後|오후';
const clockPattern = new RegExp(
  `^(?:T|_|,? (?:at )?)?(?:(?<before>${morning}|${afternoon}) ?)?` +
    '(?<hour>\\d\\d?)[-:.]?(?<minute>\\d\\d)(?:[-:.]?(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?' +
    `(?: ?(?<after>${morning}|${afternoon}))?` +
    ' ?(?<zone>(?:Z|UTC|GMT)?(?:(?<sign>[-+])(?<zoneHour>\\d\\d?):?(?<zoneMinute>\\d\\d)?)?)(?: UTC| \\([a-z ]+\\))?$',
  'i',
);
const isAfternoon = new RegExp(afternoon, 'i');

// Nearly every time has this form, and on these days it is valid in any month.
const usualForm =
  /^(20\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8]))[ T]((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)(\.\d{3})?Z$/;

/** Milliseconds from midnight UTC. */
function readClock(text: string): { elapsed: number; hasZone: boolean } | undefined {
  if (text === '') return { elapsed: 0, hasZone: false };

  const clock = clockPattern.exec(text)?.groups;
  if (!clock) return undefined;

  const { hour, minute, second = 0, fraction = 0, zone, sign, zoneHour = 0, zoneMinute = 0 } = clock;
  if (Number(hour) > 23 || Number(minute) > 59 || Number(second) > 60 || Number(zoneHour) > 14) return undefined;

  const half = clock.before ?? clock.after;
  const hours = half ? (Number(hour) % 12) + (isAfternoon.test(half) ? 12 : 0) : Number(hour);
  const offset = (Number(zoneHour) * 60 + Number(zoneMinute)) * (sign === '-' ? -1 : 1);
  const seconds = (hours * 60 + Number(minute) - offset) * 60 + Number(second);

  return { elapsed: seconds * 1000 + Number(`${fraction}00`.slice(0, 3)), hasZone: zone !== '' };
}

function monthsAndDays(date: Record<string, string | undefined>): [month: number, day: number][] {
  if (date.name) return [[months.indexOf(date.name.slice(0, 3).toLowerCase()) + 1, Number(date.day)]];
  if (date.month) return [[Number(date.month), Number(date.day)]];

  const low = Math.min(Number(date.first), Number(date.second));
  const high = Math.max(Number(date.first), Number(date.second));
  const earlier: [number, number] = [low, high];
  return low === high ? [earlier] : [earlier, [high, low]];
}

/**
 * Every time that the text can mean, earliest first: none if it is no time, and two for a date like `2/3/2025`.
 * The result never depends on this machine's locale or zone.
 */
export function readingsOfTime(spelling: string): Time[] {
  const [, day, timeOfDay, fraction = '.000'] = usualForm.exec(spelling) ?? [];
  if (day) return [{ iso: `${day}T${timeOfDay}${fraction}Z`, hasZone: true }];
  if (spelling.length > 100) return [];

  const text = spelling.replace(/\s+/g, ' ').trim();

  for (const pattern of datePatterns) {
    const match = pattern.exec(text);
    const clock = match && readClock(text.slice(match[0].length));
    if (!match?.groups || !clock) continue;

    const year = Number(match.groups.year?.padStart(4, '20'));

    return monthsAndDays(match.groups).flatMap(([month, day]) => {
      const midnight = new Date(Date.UTC(year, month - 1, day));
      const exists = year >= 1970 && year < 3000 && midnight.getUTCMonth() === month - 1;
      return exists
        ? [{ iso: new Date(midnight.getTime() + clock.elapsed).toISOString(), hasZone: clock.hasZone }]
        : [];
    });
  }

  return [];
}

/** Undefined unless the text means exactly one time. */
export function readTime(text: string): Time | undefined {
  const readings = readingsOfTime(text);
  return readings.length === 1 ? readings[0] : undefined;
}
