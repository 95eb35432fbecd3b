import { integerOf } from './values.ts';

const reportLine =
  /^(Chunk ID|Wall time|Exit code|Original token count|Total output lines): |^Process (exited|running) with |^(Script|Wall time) /;

/** Codex starts a command's output with a report on the run. Undefined where the text has none. */
export function splitRunReport(
  text: string,
): { report: string; output: string; exitCode: number | undefined } | undefined {
  const divider = /\nOutput:(\n|$)/.exec(text);
  const report = text.slice(0, divider?.index ?? 0);
  if (!divider || !reportLine.test(report.slice(report.lastIndexOf('\n') + 1))) return undefined;

  const code = /^(?:Exit code:|Process exited with code) (-?\d{1,10})$/m.exec(report)?.[1];
  return { report, output: text.slice(report.length + divider[0].length), exitCode: integerOf(code) };
}
