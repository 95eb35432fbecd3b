const formats = {
  whole: new Intl.NumberFormat('en'),
  compact: new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 }),
};

/** Exact for as long as that is easy to read. Figures that stand together follow the `most` of them. */
export const figure = (value: number, most = value) => formats[most < 100_000 ? 'whole' : 'compact'].format(value);

export const percent = (share: number) => `${Number((share * 100).toFixed(2))}%`;

/** Evenly spaced round numbers from zero, the last of which is at least `most`. */
export function scaleUpTo(most: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 4)));
  const step = power * ([1, 2, 5].find((factor) => factor * power * 4 >= most) ?? 10);

  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}
