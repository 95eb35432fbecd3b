// `threadpress/components`
export { Prompt, Reply, SessionHeader, Thinking, ToolCall } from '../../render/components/index.ts';
export { default as Session } from './HostedSession.astro';
