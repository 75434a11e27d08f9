import type { MusterClient } from '#client';
import type { Session } from '#protocol';
import { isSettled, needsPerson } from '#protocol/plain';
import { describeHandoff, isHandoffFault } from '#timeline/words';
import { CliError } from './exit.js';
import { describeNeed, describeStep } from './output/describe-session.js';
import { progress } from './output/progress.js';
import { STEP_SECONDS, type Patience } from './patience.js';

/** Waits through a session's check and handoff, and through any turns that those give its agent. */
export async function awaitEnding(
  client: MusterClient,
  first: Session,
  patience: Patience,
): Promise<Session> {
  let session = first;
  while (!isSettled(session) && !session.offline && !patience.isOver) {
    progress(describeStep(session));
    session = await patience.persist(() =>
      client.session(first.id, { wait: patience.seconds(STEP_SECONDS) }),
    );
  }
  progress();
  return session;
}

/** Why a session that was to end has not, as the error to exit with. */
export function notEnded(session: Session, { isOver, timeout }: Patience): Error {
  const { name, machine, offline, status } = session;
  if (needsPerson(session)) return new CliError('needsPerson', describeNeed(session));
  if (isOver)
    return new CliError(
      'timedOut',
      `After ${timeout} s, ${name} is still ${status}. Keep waiting with \`muster wait -s ${name}\`.`,
    );
  return new Error(
    offline
      ? `${name} has not ended yet, because ${machine} is offline. It ends when that machine's worker is back.`
      : `${name} has not ended yet. See \`muster events -s ${name}\`.`,
  );
}

export function requireHandedOff({ name, handoff }: Session): void {
  if (!handoff || !isHandoffFault(handoff)) return;
  throw new Error(
    `The handoff of ${name} ${describeHandoff(handoff)}. The work is safe in its worktree. To try again: muster handoff -s ${name}`,
  );
}
