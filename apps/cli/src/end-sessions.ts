import type { Session } from '#protocol';
import { connect } from './connect.js';
import type { JsonOption } from './options.js';
import { print, printJson } from './output/print.js';
import { pickSessions } from './terminal.js';

export interface EndOptions extends JsonOption {
  session?: string[];
}

function unfinished({ name, machine, offline }: Session): string {
  return offline
    ? `${name} has not ended yet, because ${machine} is offline. It ends when that machine's worker is back.`
    : `${name} has not ended yet. See \`muster events -s ${name}\`.`;
}

export async function endSessions(how: 'finish' | 'stop', options: EndOptions): Promise<void> {
  const client = connect();
  const references = await pickSessions(client, options.session, 'end');
  // All are looked up first, so that one wrong name ends nothing.
  if (references.length > 1) await Promise.all(references.map((reference) => client.session(reference)));

  const sessions = await Promise.all(references.map((reference) => client.end(reference, how)));
  if (options.json) printJson(sessions.length === 1 ? sessions[0] : sessions);
  else for (const { name, status, outcome } of sessions) if (status === 'ended') print(`${name}: ${outcome}`);

  const left = sessions.filter(({ status }) => status !== 'ended');
  if (left.length > 0) throw new Error(left.map(unfinished).join('\n'));
}
