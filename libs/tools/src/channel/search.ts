/** Searches for a tool's file back off between these, since each one walks a whole folder. */
const SEARCH_GAP_MS = { min: 25, max: 2000 };

export function nextSearchAt(since: number, now: number): number {
  return now + Math.min(Math.max((now - since) / 4, SEARCH_GAP_MS.min), SEARCH_GAP_MS.max);
}
