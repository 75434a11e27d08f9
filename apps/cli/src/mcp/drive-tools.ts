import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { currentPane } from '#home';
import { DRIVE_TOOLS, DriveTarget, EndDrive, oneAtATime, type Drive } from '#protocol';
import { connect } from '../connect.js';
import { callDrive } from '../drives/call-drive.js';
import { startDrive } from '../drives/start-drive.js';
import { Patience } from '../patience.js';
import { addTool } from './add-tool.js';

const CALL_SECONDS = 120;
const LOOKS = /\.(snapshot|query|inspect|network|console|state|screenshot|wait_for)$/;

function brief({ id, state, verdict, summary, applied, ignored }: Drive): object {
  return { id, state, verdict, summary, applied, ignored };
}

/** Gives a function that stops the drive that the client has left open, which would hold up its machine. */
export function addDriveTools(server: McpServer): () => Promise<unknown> {
  // Two agents under one person's login must not act in each other's drive. In a pane, `current` is the agent's own.
  let own: string | undefined;
  const driveOf = (): string => {
    const drive = own ?? (currentPane() && 'current');
    if (drive) return drive;
    throw new Error('There is no drive. Call start_drive first.');
  };

  // Each start, and the last stop, waits for the start before it, whose drive has no id until then.
  const inOrder = oneAtATime();

  addTool(server, 'start_drive', {
    description:
      "Open a web app in a real browser, for the browser tools. With no url, it opens a session's preview.",
    input: z.object({
      goal: z.string().describe('What you are finding out'),
      url: z.string().optional(),
      session: z.string().optional().describe('Default: your own'),
      machine: z.string().optional(),
      target: DriveTarget.optional(),
      record: z.boolean().optional().describe('Allow screenshots'),
      maxSteps: z.int().optional(),
    }),
    run: (client, { goal, maxSteps, ...place }) =>
      inOrder(async () => {
        // A machine runs one drive at a time, so a forgotten one would hold up this one.
        if (own) await client.stopDrive(own);
        const drive = await startDrive(client, place, { goal }, { mode: 'platform', maxSteps });
        own = drive.id;
        if (drive.ok === false) throw new Error(drive.summary!);
        return brief(drive);
      }),
  });
  addTool(server, 'end_drive', {
    description:
      'End the drive, saying whether its goal is met, and get the verdict. A yes needs an assert that held.',
    input: EndDrive,
    run: async (client, judgement) => brief(await client.endDrive(driveOf(), judgement)),
  });

  for (const [tool, { description, args: input }] of Object.entries(DRIVE_TOOLS)) {
    addTool(server, tool.replace('.', '_'), {
      description,
      input,
      isReadOnly: LOOKS.test(tool),
      run: async (client, args) => {
        const id = driveOf();
        const { ok, result, error } = await callDrive(
          client,
          id === 'current' ? undefined : id,
          { tool, args },
          new Patience(CALL_SECONDS),
        );
        if (!ok) throw new Error(`${error?.code}: ${error?.detail}`);
        return result;
      },
    });
  }
  return () => inOrder(async () => own && connect().stopDrive(own));
}
