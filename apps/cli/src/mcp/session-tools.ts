import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { MusterClient } from '#client';
import { currentPane } from '#home';
import { isSettled, isTurnOver, Mode, SignalTag, type Session } from '#protocol';
import { Patience } from '../patience.js';
import { startSession } from '../start-session.js';
import { addTool } from './add-tool.js';

const session = z.string().min(1).describe('Its id or name');

/** Many clients give up on a tool after a minute. */
const seconds = z
  .number()
  .min(0)
  .max(3600)
  .default(50)
  .describe('How long to wait. If that passes, call `wait`');

/** Enough to act on, since every field costs the model tokens. */
function brief({
  id,
  name,
  tool,
  machine,
  status,
  detail,
  reason,
  choice,
  branch,
  pr,
  parentId,
  openTurns,
}: Session): object {
  const fields = {
    id,
    name,
    tool,
    machine,
    status,
    detail,
    needsPerson: reason,
    choice,
    branch,
    pr,
    parentId,
    openTurns,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

async function settle(client: MusterClient, reference: string, timeout: number): Promise<object> {
  const patience = new Patience(timeout);
  let found = await client.session(reference);
  const { id } = found;
  while (!isSettled(found) && !patience.isOver)
    found = await patience.persist(() => client.session(id, { wait: patience.seconds() }));
  const [turn] = await client.turns(id, { limit: 1 });
  const lastTurn = turn && { state: turn.state, reply: turn.reply, reason: turn.reason };
  return { ...brief(found), timedOut: !isSettled(found), lastTurn };
}

export function addSessionTools(server: McpServer): void {
  addTool(server, 'list_sessions', {
    description: 'List the sessions that have not ended, newest first.',
    input: z.object({
      search: z.string().optional(),
      ended: z.boolean().optional().describe('Include ended ones'),
    }),
    isReadOnly: true,
    run: async (client, query) => (await client.sessions(query)).map(brief),
  });
  addTool(server, 'start_session', {
    description: 'Start a coding agent with a prompt. It returns at once. Use `wait` for its reply.',
    input: z.object({
      tool: z.string().describe('Such as claude or codex'),
      prompt: z.string(),
      name: z.string().optional(),
      dir: z.string().optional().describe('Default: the working directory'),
      repo: z.string().optional().describe('A git URL to work in a new worktree of'),
      worktree: z.boolean().optional().describe("Work in a new worktree of the directory's repository"),
      machine: z.string().optional(),
      mode: Mode.optional(),
      finish: z.boolean().default(false).describe('End the session once it has replied'),
    }),
    run: async (client, { prompt, finish, ...flags }) =>
      brief(await startSession(client, prompt, { ...flags, toolArgs: [] }, finish)),
  });
  addTool(server, 'send', {
    description: "Queue a prompt in a session, and wait for that turn's reply.",
    input: z.object({ session, text: z.string(), seconds }),
    run: async (client, args) => {
      const [patience, key] = [new Patience(args.seconds), crypto.randomUUID()];
      for (;;) {
        const { sessionId, state, reply, reason } = await patience.persist(() =>
          client.send(args.session, args.text, { key, wait: patience.seconds(), until: 'attention' }),
        );
        if (isTurnOver(state)) return { state, reply, reason };
        const now = await client.session(sessionId);
        if (patience.isOver || isSettled(now))
          return {
            state,
            reason,
            session: brief(now),
            next: 'It has not ended yet. Do not send it again: call `wait`.',
          };
      }
    },
  });
  addTool(server, 'wait', {
    description: 'Wait until a session is idle, needs a person or has ended, and get its last reply.',
    input: z.object({ session, seconds }),
    isReadOnly: true,
    run: (client, args) => settle(client, args.session, args.seconds),
  });
  addTool(server, 'capture', {
    description: "Read a session's terminal.",
    input: z.object({
      session,
      history: z.int().min(0).max(2000).optional().describe('Rows of scrollback to add'),
    }),
    isReadOnly: true,
    run: (client, { session: reference, history }) => client.screen(reference, { history }),
  });
  addTool(server, 'signal', {
    description: "Put something on your own session's timeline, as a fenced block with that tag would.",
    input: z.object({ tag: SignalTag, body: z.string().optional(), session: session.optional() }),
    run: async (client, { tag, body, session: reference = currentPane()?.sessionId }) => {
      if (!reference) throw new Error('This is no pane of Muster, so name the session.');
      return brief(await client.signal(reference, tag, body));
    },
  });
  addTool(server, 'end_session', {
    description: 'End a session: `finish` as done, with its handoff, or `stop` without.',
    input: z.object({ session, how: z.enum(['finish', 'stop']).default('finish') }),
    run: async (client, args) => brief(await client.end(args.session, args.how)),
  });
}
