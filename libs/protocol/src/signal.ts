import { z } from 'zod';
import { MAX_PROMPT_BYTES } from './plain.js';
import { AgentText } from './text.js';

export const SignalTag = z.enum([
  'await-choices',
  'show-markdown',
  'error',
  'set-session-name',
  'ready-for-merge',
  'open-pr',
  'usage',
]);
export type SignalTag = z.infer<typeof SignalTag>;

export const SendSignal = z.strictObject({
  tag: SignalTag,
  body: AgentText.max(MAX_PROMPT_BYTES).default(''),
});
export type SendSignal = z.infer<typeof SendSignal>;
