import type { Budget, Usage } from '#protocol';

/** Less than a cent must not read as free. */
export function describeCost(usd: number): string {
  return `$${usd > 0 && usd < 0.01 ? usd.toPrecision(2) : usd.toFixed(2)}`;
}

export function describeUsage({
  inputTokens,
  outputTokens,
  cacheReadTokens,
  cacheCreationTokens,
  costUsd,
}: Usage): string {
  const cached = cacheReadTokens + cacheCreationTokens;
  return [
    `${inputTokens} tokens in`,
    `${outputTokens} out`,
    cached > 0 && `${cached} cached`,
    costUsd !== undefined && describeCost(costUsd),
  ]
    .filter(Boolean)
    .join(', ');
}

export function describeBudget({ costUsd, tokens, turns, seconds, idleSeconds }: Budget): string {
  return [
    costUsd && describeCost(costUsd),
    tokens && `${tokens} tokens`,
    turns && `${turns} turns`,
    seconds && `${seconds} s`,
    idleSeconds && `${idleSeconds} s idle`,
  ]
    .filter(Boolean)
    .join(', ');
}
