import { ApiError } from '#client';
import { keyTiers, readProcessArgs, readProcessEntry, resolveAncestor, resolveTerminalKeys } from '#identity';
import type { Found } from '#protocol';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { table } from '../output/layout.js';
import { printResult } from '../output/print.js';
import { lookUpSession } from '../terminal.js';

const STEPS: Record<Found['step'], string> = {
  pane: 'the session of this pane',
  variable: 'named by MUSTER_SESSION_ID',
  binding: "by this terminal's binding",
  adopted: "adopted from the person's terminal",
  'only-session': 'the only one started without keys',
  newest: 'unbound: your newest, for reading only',
};

export default async function whoami(options: JsonOption): Promise<void> {
  const client = connect();
  const user = await client.me();
  const session = await lookUpSession(client, 'read').catch((error: unknown) => {
    if (error instanceof ApiError && error.problem.code === 'E_SESSION_UNBOUND') return null;
    throw error;
  });

  const all = resolveTerminalKeys();
  const tiers = Object.entries(keyTiers(all));
  const keys = all.map((key) => ({ ...key, tier: tiers.find(([, chosen]) => chosen === key)?.[0] ?? null }));
  const ancestor = resolveAncestor(
    process.ppid,
    readProcessEntry,
    readProcessArgs,
    process.env.MUSTER_AGENT_ID,
  );
  const anchor = ancestor && { pid: ancestor.entry.pid, program: ancestor.program, type: ancestor.type };

  printResult(options, { user, url: client.endpoint.url, keys, anchor, session }, ({ url }) =>
    table(null, [
      ['user', `${user.name} (${user.role}) at ${url}`],
      ...keys.map(({ key, kind, tier }) => [
        'key',
        `${key} (${kind}, ${tier ? `${tier} tier` : 'outranked'})`,
      ]),
      ['anchor', anchor ? `${anchor.program}, pid ${anchor.pid} (${anchor.type})` : 'none'],
      ['session', session ? `${session.name}, ${STEPS[session.step]}` : 'none'],
    ]),
  );
}
