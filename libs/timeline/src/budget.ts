import type { Budget, Spent, Usage } from '#protocol';

export const NO_USAGE: Usage = {
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheCreationTokens: 0,
  turns: 0,
};

/** A cost stays absent until one is reported. */
export function addSpent(before: Usage, more: Spent): Usage {
  return {
    inputTokens: before.inputTokens + more.inputTokens,
    outputTokens: before.outputTokens + more.outputTokens,
    cacheReadTokens: before.cacheReadTokens + more.cacheReadTokens,
    cacheCreationTokens: before.cacheCreationTokens + more.cacheCreationTokens,
    costUsd: more.costUsd === undefined ? before.costUsd : (before.costUsd ?? 0) + more.costUsd,
    turns: before.turns,
  };
}

function tokensOf(usage: Spent): number {
  return usage.inputTokens + usage.outputTokens + usage.cacheReadTokens + usage.cacheCreationTokens;
}

/** Sums of prices fall short by this much, as 0.7 + 0.1 does of 0.8. */
const ROUNDING = 1e-9;

/** The cap on cost or tokens that what was used since `before` has reached, in words. */
export function reachedCap({ costUsd, tokens }: Budget, usage: Spent, before: Spent): string | null {
  const cost = (usage.costUsd ?? 0) - (before.costUsd ?? 0);
  if (costUsd !== undefined && usage.costUsd !== undefined && cost + ROUNDING >= costUsd)
    return `$${costUsd}`;
  return tokens !== undefined && tokensOf(usage) - tokensOf(before) >= tokens ? `${tokens} tokens` : null;
}
