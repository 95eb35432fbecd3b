/** How deep subagents may nest in a session, so that code which walks one can recurse. */
export const maxSubagentDepth = 8;
