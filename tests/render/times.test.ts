import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { formatTime, publishedTime } from '../../src/model/times.ts';

afterEach(() => vi.unstubAllEnvs());

const moments = fc.date({ min: new Date('2000-01-01'), max: new Date('2100-01-01'), noInvalidDate: true });

test.each(['UTC', 'America/Los_Angeles', 'Asia/Kathmandu', 'Australia/Lord_Howe', 'Pacific/Kiritimati'])(
  'a time reads as on a clock in %s',
  async (timeZone) => {
    vi.stubEnv('TZ', timeZone);
    const clock = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone });

    await fc.assert(
      fc.property(moments, (moment) => {
        expect(formatTime(moment.toISOString(), 'datetime')).toBe(clock.format(moment).replace('Sept', 'Sep'));
      }),
    );
  },
);

test('a published time is in UTC wherever the site is built, and says so unless its zone is unknown', () => {
  vi.stubEnv('TZ', 'Asia/Tokyo');

  expect(publishedTime('2026-09-04T23:05:59Z', 'date')).toBe('4 Sep 2026 UTC');
  expect(publishedTime('2026-09-04T23:05:59Z', 'time', true)).toBe('23:05');
});
