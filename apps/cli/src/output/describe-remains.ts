import type { Session } from '#protocol';
import { describeHandoff, isHandoffFault } from '#timeline/words';

/** What an ended session leaves behind, a line for each thing. A fault is left to `requireHandedOff`. */
export function describeRemains({ handoff, armed, worktree, workspace, branch, preview }: Session): string[] {
  const isArmed = armed?.push || handoff?.outcome !== 'skipped' || handoff.reason !== 'not-armed';
  return [
    worktree && `Its work is on ${branch}, in ${workspace}`,
    handoff && isArmed && !isHandoffFault(handoff) && `The handoff ${describeHandoff(handoff)}`,
    preview && `Its preview is at ${preview.url} on its machine`,
  ].filter((line) => typeof line === 'string');
}
