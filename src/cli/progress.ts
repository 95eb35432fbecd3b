import { safeLine } from './terminal.ts';

export interface ProgressDisplay {
  /** Shows `Reading 12/139`, or only the label. Cheap enough to call for every item. */
  update(label: string, done?: number, total?: number): void;
  /** Takes the live line away. Call it before printing anything else; the next update brings the line back. */
  clear(): void;
}

const eraseLine = '\r\x1b[2K';

/** A live line on a terminal, and a line every few seconds in a log. Quick work shows nothing. */
export function startProgress(stream: NodeJS.WriteStream = process.stderr): ProgressDisplay {
  const live = stream.isTTY && process.env.TERM !== 'dumb';
  const pause = live ? 80 : 2000;
  let shownAt = Date.now();
  let shownLabel = '';
  let onScreen = false;

  return {
    update(label, done, total) {
      const replacesStaleLabel = onScreen && label !== shownLabel;
      if (Date.now() - shownAt < pause && !replacesStaleLabel) return;

      const count = [done, total].filter((number) => number !== undefined).join('/');
      const line = safeLine(`${label} ${count}`.trim());
      stream.write(live ? eraseLine + line.slice(0, (stream.columns || 80) - 1) : `${line}\n`);

      shownAt = Date.now();
      shownLabel = label;
      onScreen = live;
    },

    clear() {
      if (onScreen) stream.write(eraseLine);
      onScreen = false;
    },
  };
}
