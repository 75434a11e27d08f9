import { join } from 'node:path';
import { STOP_SECONDS, type Account, type Service, type Unit } from './service.js';

/** A parser reads a bare carriage return as a newline. */
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };

function element(tag: 'key' | 'string', text: string): string {
  if (/[\0-\x08\x0b\x0c\x0e-\x1f]/.test(text)) {
    throw new Error(`A plist cannot hold the control character in ${JSON.stringify(text)}. Remove it.`);
  }
  return `<${tag}>${text.replace(/[&<>\r]/g, (mark) => ENTITIES[mark]!)}</${tag}>`;
}

function plistText({ name, program, args, env, logFile }: Service): string {
  const words = [program, ...args].map((word) => element('string', word));
  const variables = Object.entries(env).map(([key, value]) => element('key', key) + element('string', value));
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${element('string', name)}
  <key>ProgramArguments</key>
  <array>
    ${words.join('\n    ')}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    ${variables.join('\n    ')}
  </dict>
  <key>StandardErrorPath</key>${element('string', logFile)}
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ExitTimeOut</key><integer>${STOP_SECONDS}</integer>
  <!-- The tmux server and the agents must outlive the worker. -->
  <key>AbandonProcessGroup</key><true/>
  <!-- launchd throttles the CPU and disk of any other type, and the agents would inherit that. -->
  <key>ProcessType</key><string>Interactive</string>
</dict>
</plist>
`;
}

export function launchdUnit(service: Service, { uid, home }: Account): Unit {
  const folder = uid === 0 ? '/Library/LaunchDaemons' : join(home, 'Library/LaunchAgents');
  const domain = uid === 0 ? 'system' : `gui/${uid}`;
  const file = join(folder, `${service.name}.plist`);
  return {
    file,
    text: plistText(service),
    enable: [
      // launchd keeps the plist that it has loaded, so an earlier one has to go first.
      `launchctl bootout ${domain}/${service.name} 2>/dev/null`,
      `launchctl bootstrap ${domain} '${file.replaceAll("'", "'\\''")}'`,
    ],
  };
}
