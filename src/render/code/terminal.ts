import { colourCode } from '../../model/colours.ts';
import type { Span } from '../spans.ts';

// Every colour becomes one of the seven that code.css makes readable. Bit 0 is red, bit 1 green and bit 2 blue.
const colourNames = ['grey', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', ''];

function nearest(channels: number[]): string {
  const [low, high] = [Math.min(...channels), Math.max(...channels)];
  if (high - low < 40) return high < 170 ? 'grey' : '';

  const bits = channels.reduce((sum, value, bit) => sum + (value > (low + high) / 2 ? 1 << bit : 0), 0);
  return colourNames[bits] ?? '';
}

/** Takes `5;n` or `2;r;g;b` off the front of the parameters. */
function takeExtendedColour(parameters: number[]): string {
  if (parameters.shift() === 2) return nearest(parameters.splice(0, 3));

  const index = parameters.shift() ?? 7;
  if (index < 16) return colourNames[index % 8] ?? '';
  if (index >= 232) return nearest([(index - 232) * 10]);
  return nearest([36, 6, 1].map((step) => (Math.floor((index - 16) / step) % 6) * 51));
}

interface Style {
  colour: string;
  weight: '' | 'bold' | 'dim';
}

function applyCode(style: Style, code: string): void {
  const parameters = code.replace('::', ':').split(/[;:]/, 32).map(Number);

  for (let parameter; (parameter = parameters.shift()) !== undefined;) {
    if (parameter === 0 || parameter === 39) style.colour = '';
    if (parameter === 0 || parameter === 22) style.weight = '';
    if (parameter === 1) style.weight = 'bold';
    if (parameter === 2) style.weight = 'dim';

    if (parameter === 38) style.colour = takeExtendedColour(parameters);
    else if (parameter === 48) takeExtendedColour(parameters);
    else if (/^[39][0-7]$/.test(String(parameter))) style.colour = colourNames[parameter % 10] ?? '';
  }
}

/** Terminal output as its text and the spans that its colour codes stood for. */
export function readColours(output: string): { text: string; spans: Span[] } {
  const style: Style = { colour: '', weight: '' };
  const spans: Span[] = [];
  let text = '';

  for (const [index, piece] of output.split(colourCode).entries()) {
    if (index % 2 === 1) {
      applyCode(style, piece);
      continue;
    }

    const classes = [style.colour, style.weight].filter(Boolean).map((name) => `ansi-${name}`);
    if (classes.length > 0 && piece.trim()) {
      spans.push({ start: text.length, end: text.length + piece.length, className: classes.join(' ') });
    }
    text += piece;
  }

  return { text, spans };
}

/** The `path:line:` that starts each line of a search's results. */
export function hitSpans(text: string): Span[] {
  const places = text.matchAll(/^(?:[^\s:]{1,300}:\d+[:-]?|[ \t]{0,8}\d+[:-])/gm);
  return Array.from(places, ({ index, 0: place }) => ({ start: index, end: index + place.length, className: 'hit' }));
}
