/** How deep subagents may nest in a session, so that code which walks one can recurse. */
export const maxSubagentDepth = 8;

// What every reader holds an image to, since its type names a file and its data goes into pages.
export const imageMediaType = /^image\/[\w.+-]{1,50}$/;
export const base64 = /^[A-Za-z\d+/]*={0,2}$/;
