import { appendSource } from '../channel/hook.js';
import type { Channel } from '../channel/channel.js';
import { CommandCodeReader, type CommandCodeCursor } from './channel-reader.js';

/** No event carries a prompt that was queued, so prompts come from the state before each request. */
const MOD = `
export default function (cmd) {
  cmd.hooks({
    onSessionStart: ({ source }) => append({ type: 'session_start', source, at: Date.now() }),
    onTurnStart({ state }) {
      const { sessionId, messages } = state;
      const at = messages.findLastIndex(({ role }) => role === 'assistant');
      const unanswered = messages.slice(at + 1).filter(({ meta }) => meta?.source !== 'tool');
      const reply = unanswered[0]?.meta?.source === 'followup' ? messages[at]?.content : undefined;
      append({ type: 'request', sessionId, messages: unanswered, reply });
      return state;
    },
  });
  cmd.on('model_request_end', ({ type, usage }) => append({ type, usage }));
  cmd.on('message_end', ({ type, content }) => {
    const calls = content.filter((block) => block.type === 'tool_use');
    if (calls.length === 0) return;
    append({
      type,
      text: content.filter((block) => block.type === 'text'),
      calls: calls.map(({ name, input }) => ({ name, command: input?.command, args: input?.args })),
    });
  });
  for (const name of ['subagent_start', 'subagent_stop']) cmd.on(name, ({ type }) => append({ type }));
  cmd.on('api_retry', ({ type, error }) => append({ type, message: error?.message ?? String(error) }));
  cmd.on('run_error', ({ type, error }) => append({ type, message: error?.message ?? String(error) }));
  cmd.on('run_end', ({ type, result: { stopReason, finalText } }) => append({ type, stopReason, finalText }));
}
`;

const RESUME_FLAG = /^(?:-[cr]|--(?:continue|resume|session))(?:=|$)/;

/** A mod for this launch runs beside the user's own, and appends the agent's events to a file. */
export const commandCodeChannel: Channel<CommandCodeCursor> = {
  plan({ dir, env, userArgs, resumeId }, host) {
    const [log, mod] = [`${dir}/events.jsonl`, `${dir}/muster.ts`];
    return {
      args: ['--mod', mod],
      env: {},
      files: { [log]: '', [mod]: appendSource(log) + MOD },
      cursor: {
        log: { path: log, offset: 0 },
        projectsDir: `${env.HOME}/.commandcode/projects`,
        promptAt: host.now,
        starting: { resumes: !!resumeId || userArgs.some((arg) => RESUME_FLAG.test(arg)) },
      },
    };
  },

  instruct(text, { dir }) {
    const mod = `${dir}/muster-instructions.ts`;
    const source = `export default (cmd) => cmd.hooks({ appendSystemPrompt: () => ${JSON.stringify(text)} });\n`;
    return { args: ['--mod', mod], files: { [mod]: source } };
  },

  read: (cursor, host) => new CommandCodeReader(structuredClone(cursor), host).read(),
};
