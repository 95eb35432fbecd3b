import { addCallDetails } from './call-details.ts';
import { claudeCode } from './claude-code/index.ts';
import { codex } from './codex/index.ts';
import { copilotChat } from './copilot-chat/index.ts';
import { copilotCli } from './copilot-cli/index.ts';
import { csm } from './csm/index.ts';
import { cursor } from './cursor/index.ts';
import type { Format } from './format.ts';
import { gemini } from './gemini/index.ts';
import { openCode } from './opencode/index.ts';
import { pi } from './pi/index.ts';
import { specStory } from './specstory/index.ts';
import { stored } from './stored/index.ts';

/** Runs the steps that are the same for every agent on what a reader gives. */
function withSharedSteps(format: Format): Format {
  return {
    ...format,
    read(files) {
      const reading = format.read(files);
      for (const { session } of reading.sessions) addCallDetails(session);
      return reading;
    },
  };
}

/**
 * A file belongs to the first format that detects it. Claude Code leads, since a tool's output that it saved beside a
 * log may be in any of the others.
 */
export const formats: Format[] = [
  withSharedSteps(claudeCode),
  stored,
  ...[codex, csm, specStory, gemini, copilotCli, copilotChat, openCode, cursor, pi].map(withSharedSteps),
];
