import { join } from 'node:path';
import { STOP_SECONDS, type Account, type Service, type Unit } from './service.js';

/** One word of a setting. systemd reads C escapes in it, and `%` as the start of a specifier. */
function quote(word: string): string {
  const escaped = word
    .replace(/[\\"]/g, '\\$&')
    .replace(/[\0-\x1f\x7f]/g, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`)
    .replaceAll('%', '%%');
  return `"${escaped}"`;
}

/** systemd expands `$` in arguments, but not in the program's path or in `Environment`. */
function commandLine({ program, args }: Service): string {
  if (/["'\\\0-\x1f\x7f]/.test(program)) {
    throw new Error(`systemd cannot run ${program}. Use a Node whose path has no quote or backslash.`);
  }
  return [program, ...args.map((arg) => arg.replaceAll('$', () => '$$'))].map(quote).join(' ');
}

function unitText(service: Service, isSystem: boolean): string {
  return [
    '# Written by `muster worker install`, which replaces it. Keep your own settings in a drop-in.',
    '[Unit]',
    'Description=Muster worker',
    'StartLimitIntervalSec=0',
    '',
    '[Service]',
    `ExecStart=${commandLine(service)}`,
    ...Object.entries(service.env).map(([name, value]) => `Environment=${quote(`${name}=${value}`)}`),
    // Without it a system service has no USER or LOGNAME to pass on to the agents.
    ...(isSystem ? ['User=root'] : []),
    'Restart=on-failure',
    'RestartSec=2',
    `TimeoutStopSec=${STOP_SECONDS}`,
    "# The tmux server and the agents share this unit's control group, and must outlive the worker.",
    'KillMode=process',
    '# An agent that runs out of memory is no reason to stop the worker.',
    'OOMPolicy=continue',
    '',
    '[Install]',
    `WantedBy=${isSystem ? 'multi-user.target' : 'default.target'}`,
    '',
  ].join('\n');
}

export function systemdUnit(service: Service, { uid, home, configHome }: Account): Unit {
  const isSystem = uid === 0;
  const folder = isSystem ? '/etc/systemd/system' : join(configHome || join(home, '.config'), 'systemd/user');
  const systemctl = isSystem ? 'systemctl' : 'systemctl --user';
  return {
    file: join(folder, `${service.name}.service`),
    text: unitText(service, isSystem),
    enable: [
      // Without lingering, the user's last logout ends the worker and every agent.
      ...(isSystem ? [] : ['loginctl enable-linger']),
      `${systemctl} daemon-reload`,
      `${systemctl} enable ${service.name}`,
      // Unlike `enable --now`, this also moves a running worker to the new unit.
      `${systemctl} restart ${service.name}`,
    ],
  };
}
