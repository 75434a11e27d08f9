import type { MusterClient } from '#client';
import { currentPane } from '#home';
import type { Drive, StartDrive } from '#protocol';
import { onThisMachine } from '../connect.js';
import { CliError } from '../exit.js';
import type { SessionOption, TimeoutOption } from '../options.js';
import type { Patience } from '../patience.js';
import { nameOfInput, readText } from '../read-prompt.js';

export interface PlaceFlags extends SessionOption, TimeoutOption {
  url?: string;
  app?: string;
  machine?: string;
  target?: string;
  record?: boolean;
  spec?: string;
}

export interface DriveOption extends TimeoutOption {
  drive?: string;
  json?: boolean;
}

export function jsonObject(what: string, text: string = '{}'): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value === 'object' && value !== null && !Array.isArray(value))
      return value as Record<string, unknown>;
  } catch {
    // Refused below.
  }
  throw new CliError('usage', `${what} must be one JSON object, such as '{"record": true}'.`);
}

/** Checked here, where a fault can name the file. The commands that take no plan do not load the schemas. */
export async function readPlanFile(path: string): Promise<string> {
  const [text, { parsePlan }] = await Promise.all([readText(path), import('#protocol')]);
  parsePlan(text, nameOfInput(path));
  return text;
}

/** `more` adds to the spec. What is undefined there leaves the spec's own field be. */
export function startDrive(
  client: MusterClient,
  flags: PlaceFlags,
  request: StartDrive,
  more: object = {},
): Promise<Drive> {
  const { url, target, record, app, machine } = flags;
  const given = Object.entries({ url, target, record, ...more }).filter(([, value]) => value !== undefined);
  const spec = { ...jsonObject('--spec', flags.spec), ...Object.fromEntries(given) };
  const session = flags.session ?? ((spec.url ?? app) ? undefined : currentPane()?.sessionId);
  const start = (here?: string): Promise<Drive> =>
    client.startDrive({ ...request, spec, session, app, machine: machine ?? here });
  return (machine ?? session ?? app ?? currentPane()) ? start() : onThisMachine(start);
}

export async function awaitVerdict(client: MusterClient, first: Drive, patience: Patience): Promise<Drive> {
  let drive = first;
  while (drive.state !== 'ended' && !patience.isOver)
    drive = await patience.persist(() => client.drive(first.id, { wait: patience.seconds() }));
  return drive;
}

/** A drive that was given nothing to find out has done its job by opening the page. */
export function requireYes(drives: Drive[], { timeout }: Patience): void {
  const late = drives.find(({ state }) => state !== 'ended');
  if (late)
    throw new CliError(
      'timedOut',
      `After ${timeout} s it is still ${late.state}. Keep waiting with \`muster drive show --wait --drive ${late.id}\`.`,
    );
  const [first, ...more] = drives.filter(
    ({ verdict, ok, goal }) => verdict !== 'yes' && !(ok && verdict === 'unknown' && !goal),
  );
  if (first)
    throw new Error(
      more.length > 0
        ? `${more.length + 1} of ${drives.length} did not get a yes.`
        : `The verdict is ${first.verdict}. ${first.summary}`,
    );
}
