import { readTime, type Time } from '../../times.ts';

export interface Header {
  role: 'user' | 'agent';
  isSidechain: boolean;
  /** Placeholders such as `<synthetic>` included. */
  model: string | undefined;
  time: Time | undefined;
}

const headerPattern =
  /^_\*\*(?:(User|Agent|Assistant)( - sidechain)?(?: \((.{0,300}?)\))??( \(sidechain\))?)?\*\*_\s*$/;

/** The time is the longest ending that reads as one, since a model's name may hold spaces and digits. */
function splitTime(details: string): [model: string, time: Time | undefined] {
  for (const { index } of details.matchAll(/(?<=^| )(?:\d|[A-Z][a-z]+,? \d)/g)) {
    const time = readTime(details.slice(index));
    if (time) return [details.slice(0, index).trim(), time];
  }

  return [details, undefined];
}

/** Undefined unless the line is a role header. */
export function readHeader(line: string): Header | undefined {
  const match = headerPattern.exec(line.replaceAll('\xa0', ' '));
  if (!match) return undefined;

  const [, speaker, sidechainBefore, details = '', sidechainAfter] = match;
  const [named, time] = splitTime(details);
  const model = speaker === 'User' ? '' : named.replace(/^model |(^|, )mode \w+$/g, '');

  // In the newest form, a subagent's prompt is filed as a message of the agent that names no model.
  const isUser = speaker === 'User' || (sidechainBefore !== undefined && !model);

  return {
    role: isUser ? 'user' : 'agent',
    isSidechain: (sidechainBefore ?? sidechainAfter) !== undefined,
    model: model || undefined,
    time,
  };
}
