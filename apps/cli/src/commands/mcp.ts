import { setTimeout as sleep } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { musterVersion } from '#home';
import { addDriveTools } from '../mcp/drive-tools.js';
import { addSessionTools } from '../mcp/session-tools.js';

const INSTRUCTIONS =
  'Muster runs coding agents. To fan work out, call start_session once for each part, and then wait for each. ' +
  'To check a web app, call start_drive, use the browser tools, and call end_drive.';

/** A client gives its server only a moment to leave. */
const LEAVE_MS = 2000;

export default async function mcp(): Promise<void> {
  const cleanUps: (() => Promise<unknown>)[] = [];
  const leave = async (): Promise<void> => {
    await Promise.race([Promise.allSettled(cleanUps.map((cleanUp) => cleanUp())), sleep(LEAVE_MS)]);
    process.exit();
  };
  process.stdin.once('end', () => void leave());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void leave());

  serveStdio(() => {
    const server = new McpServer(
      { name: 'muster', version: musterVersion() },
      { instructions: INSTRUCTIONS },
    );
    addSessionTools(server);
    cleanUps.push(addDriveTools(server));
    return server;
  });
}
