import Anser from 'anser';
import { colourCode } from '../../model/text.ts';
import type { StyledRange } from '../ranges.ts';

// Every colour becomes one of the seven that code.css makes readable. Bit 0 is red, bit 1 green and bit 2 blue.
const colourNames = ['grey', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', ''];

function nearest(channels: number[]): string {
  const [low, high] = [Math.min(...channels), Math.max(...channels)];
  if (high - low < 40) return high < 170 ? 'grey' : '';

  const bits = channels.reduce((sum, value, bit) => sum + (value > (low + high) / 2 ? 1 << bit : 0), 0);
  return colourNames[bits] ?? '';
}

/** Terminal output as its text and the ranges that its colour codes stood for. */
export function readColours(output: string): { text: string; ranges: StyledRange[] } {
  if (!output.includes('\x1b')) return { text: output, ranges: [] };

  // Anser knows only semicolons between parameters.
  const normal = output.replace(colourCode, (code) => code.replace(/:+/g, ';'));
  const ranges: StyledRange[] = [];
  let text = '';

  for (const { content, fg, decorations } of Anser.ansiToJson(normal)) {
    const colour = fg && nearest(fg.split(',').map(Number));
    const weight = decorations.findLast((name) => name === 'bold' || name === 'dim');
    const className = [colour, weight].flatMap((name) => (name ? `ansi-${name}` : [])).join(' ');

    if (className && content.trim()) ranges.push({ start: text.length, end: text.length + content.length, className });
    text += content;
  }

  return { text, ranges };
}

/** The `path:line:` that starts each line of a search's results. */
export function hitRanges(text: string): StyledRange[] {
  const places = text.matchAll(/^(?:[^\s:]{1,300}:\d+[:-]?|[ \t]{0,8}\d+[:-])/gm);
  return Array.from(places, ({ index, 0: place }) => ({ start: index, end: index + place.length, className: 'hit' }));
}
