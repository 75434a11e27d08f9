import { PLATFORM_LINK_VERSION, type Notice, type Report } from '#protocol';

const STRAYS_NAMED = 5;

/** What the person at a worker should know. `strays` are the sessions of its agents that the database lacks. */
export function noticesFor({ version, protocol }: Report, ownVersion: string, strays: string[]): Notice[] {
  const notices: Notice[] = [];
  const age = protocol - PLATFORM_LINK_VERSION || version.localeCompare(ownVersion, 'en', { numeric: true });
  const effect = protocol === PLATFORM_LINK_VERSION ? '' : ', so it gets no new sessions';
  const versions = `This worker (${version.slice(0, 40)}) is ${age < 0 ? 'older' : 'newer'} than the coordinator (${ownVersion})${effect}.`;
  if (age < 0)
    notices.push({
      level: 'update',
      text: `${versions} Install Muster ${ownVersion} here, then run \`muster worker\` again.`,
    });
  if (age > 0)
    notices.push({ level: effect ? 'warn' : 'info', text: `${versions} Upgrade the coordinator.` });

  if (strays.length > 0) {
    const named =
      strays.slice(0, STRAYS_NAMED).join(', ') + (strays.length > STRAYS_NAMED ? ' and more' : '');
    const text = `Agents are running here that the coordinator does not know: ${named}. They are on the tmux socket worker/tmux.sock in MUSTER_HOME.`;
    notices.push({ level: 'warn', text });
  }
  return notices;
}
