import type { MusterClient } from '#client';
import type { DriveStep, Step } from '#protocol';
import { CliError } from '../exit.js';
import type { Patience } from '../patience.js';

/** Waits for the result. Every try has the same key, so the call runs once. */
export async function callDrive(
  client: MusterClient,
  reference: string | undefined,
  step: Step,
  patience: Patience,
): Promise<DriveStep> {
  const id = reference ?? (await client.drive('current')).id;
  const key = crypto.randomUUID();
  for (;;) {
    const call = await patience.persist(() => client.callDrive(id, step, { key, wait: patience.seconds() }));
    if (call.ok !== null) return call;
    if (patience.isOver)
      throw new CliError(
        'timedOut',
        `After ${patience.timeout} s the call has no result. It may yet run: see \`muster drive show\`.`,
      );
  }
}
