import type { ProgressEvent } from './agent-event.js';

/** A reset time that is worked out from a countdown drifts a little from one response to the next. */
const RESET_DRIFT_MS = 5 * 60_000;

/** A response that calls tools. Only that makes its text a piece before the final one. */
export function stepEvents(text: string | undefined, tools: string[]): ProgressEvent[] {
  if (tools.length === 0) return [];
  const actions = tools.map((label): ProgressEvent => ({ type: 'action', label }));
  return text?.trim() ? [{ type: 'text', text }, ...actions] : actions;
}

export interface QuotaWindow {
  window: string;
  percentUsed: number;
  resetsAt?: number;
}

/** What was last reported of each window, by its name. */
export type Quota = Record<string, { isSpent: boolean; resetsAt?: number }>;

/** Reports each window that is new, has started afresh, or has run out, and notes that in `reported`. */
export function quotaEvents(reported: Quota, windows: QuotaWindow[]): ProgressEvent[] {
  return windows.flatMap(({ window, percentUsed, resetsAt }): ProgressEvent[] => {
    const before = reported[window];
    const isSpent = percentUsed >= 100;
    const drift = Math.abs((resetsAt ?? 0) - (before?.resetsAt ?? 0));
    if (before?.isSpent === isSpent && drift < RESET_DRIFT_MS) return [];
    reported[window] = { isSpent, resetsAt };
    return [{ type: 'rate-limit', limit: { status: isSpent ? 'rejected' : 'allowed', window, resetsAt } }];
  });
}
