import { z } from 'zod';
import type { AgentEvent } from './agent-event.js';

export type Usage = Extract<AgentEvent, { type: 'usage' }>;

/** A count that a provider may leave out. */
export const tokenCount = z.number().nonnegative().catch(0);

export const NO_USAGE: Usage = {
  type: 'usage',
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheCreationTokens: 0,
};

/** For the tools whose input count includes the cached tokens. */
export function usageFromGross(input: number, output: number, cacheRead: number, cacheCreation = 0): Usage {
  return {
    type: 'usage',
    inputTokens: Math.max(0, input - cacheRead - cacheCreation),
    outputTokens: output,
    cacheReadTokens: cacheRead,
    cacheCreationTokens: cacheCreation,
  };
}

/** What a request's counts have grown by, for the tools that record one request several times. */
export function usageSince(before: Usage, now: Usage): Usage {
  return {
    type: 'usage',
    inputTokens: Math.max(0, now.inputTokens - before.inputTokens),
    outputTokens: Math.max(0, now.outputTokens - before.outputTokens),
    cacheReadTokens: Math.max(0, now.cacheReadTokens - before.cacheReadTokens),
    cacheCreationTokens: Math.max(0, now.cacheCreationTokens - before.cacheCreationTokens),
  };
}

/** No event for a request that used nothing. */
export function usageEvents(usage: Usage): Usage[] {
  const { inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens, costUsd = 0 } = usage;
  return inputTokens + outputTokens + cacheReadTokens + cacheCreationTokens + costUsd > 0 ? [usage] : [];
}
