import { readMessages, toolNames, type Message, type RequestBody } from './wire-formats.js';

export type ModelRequest =
  /** A request of the tool's own, such as for a title. */
  | { kind: 'side' }
  | { kind: 'tool-result' }
  /** Some tools ask once more after an empty reply. */
  | { kind: 'nudge' }
  | { kind: 'prompt'; prompt: string; firstPrompt: string; tools: string[] };

/** Blocks that a tool adds to the user's side of the conversation. */
const INJECTED =
  /^\s*<(system[-_]reminder|environment_context|turn_aborted|session_context|local-command-\w+|command-name)>/;
const SIDE = /^(CRITICAL: Respond with TEXT ONLY|\[SUGGESTION MODE|Managed memory)/;
const NUDGE = /\[Your previous response had no visible output|^\s*\[System: You previous/;
const MID_TURN = 'The user sent a new message while you were working';
const PASTE = /\n*<pasted_content id="(\w+)">\n(.*?)\n<\/pasted_content id="\1">\n*/gs;
const COPILOT_WRAPPER =
  /^<current_datetime>.*?<\/current_datetime>\s*|\s*<system_reminder>.*<\/system_reminder>\s*$/gs;

/** Tells what a request is for from its last user message. */
export function readRequest(body: RequestBody): ModelRequest {
  const tools = toolNames(body);
  const messages = readMessages(body);
  const last = messages.at(-1);
  if (tools.length === 0 || !last?.fromUser) return { kind: 'side' };
  if (NUDGE.test(last.blocks.at(-1)?.text ?? '')) return { kind: 'nudge' };

  // A tool may join a prompt to earlier ones that got no reply, so only the last block is new.
  const unanswered = messages.slice(messages.findLastIndex(({ fromUser }) => !fromUser) + 1);
  const block = ownBlocks(unanswered).at(-1);
  if (block?.isToolResult || block?.text?.startsWith(MID_TURN)) return { kind: 'tool-result' };
  if (block?.text === undefined || SIDE.test(block.text)) return { kind: 'side' };
  return { kind: 'prompt', prompt: block.text, firstPrompt: ownBlocks(messages)[0]?.text ?? '', tools };
}

/** The user's side of the conversation, without what the tool has put in and around it. */
function ownBlocks(messages: Message[]): Message['blocks'] {
  return messages
    .filter(({ fromUser }) => fromUser)
    .flatMap(({ blocks }) =>
      blocks.map(({ text, isToolResult }, index) => {
        // Claude Code adds a newline to a block that another follows.
        const whole = index === blocks.length - 1 ? text : text?.replace(/\n$/, '');
        return { isToolResult, text: whole?.replace(PASTE, '$2').replace(COPILOT_WRAPPER, '') };
      }),
    )
    .filter(({ text, isToolResult }) => isToolResult || (text && !INJECTED.test(text)));
}
