export * from './fold.js';
export { systemPrompt, type PromptFacts } from './system-prompt.js';
