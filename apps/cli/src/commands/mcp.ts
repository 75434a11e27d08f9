import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { musterVersion } from '#home';
import { addDriveTools } from '../mcp/drive-tools.js';
import { addSessionTools } from '../mcp/session-tools.js';

const INSTRUCTIONS =
  'Muster runs coding agents. To fan work out, call start_session once for each part, and then wait for each. ' +
  'To check a web app, call start_drive, use the browser tools, and call end_drive.';

export default async function mcp(): Promise<void> {
  serveStdio(() => {
    const server = new McpServer(
      { name: 'muster', version: musterVersion() },
      { instructions: INSTRUCTIONS },
    );
    addSessionTools(server);
    addDriveTools(server);
    return server;
  });
}
