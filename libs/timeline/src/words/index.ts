// How the CLI and the dashboard word a session's facts. It loads no zod.
export * from './age.js';
export * from './event.js';
export * from './handoff.js';
export * from './usage.js';
export * from './step.js';
