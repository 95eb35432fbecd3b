// The components that the `components` option can replace. A replacement may import the original and wrap it.
export { default as Prompt } from './Prompt.astro';
export { default as Reply } from './Reply.astro';
export { default as SessionHeader } from './SessionHeader.astro';
export { default as Thinking } from './Thinking.astro';
export { default as ToolCall } from './ToolCall.astro';
