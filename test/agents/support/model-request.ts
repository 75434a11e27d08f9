export type ModelRequest =
  /** A request of the tool's own, such as for a title. */
  | { kind: 'side' }
  | { kind: 'tool-result' }
  /** Claude Code asks once more after an empty reply. */
  | { kind: 'nudge' }
  | { kind: 'prompt'; prompt: string; tools: string[] };

type Block = { type?: string; text?: string };
type Item = { type?: string; role?: string; content?: string | Block[] };

/** The body of an Anthropic Messages or an OpenAI Responses request. */
export interface RequestBody {
  messages?: Item[];
  input?: Item[];
  tools?: { name: string }[];
}

const INJECTED = /^\s*<(system-reminder|environment_context|turn_aborted)>/;
const COMPACTION = 'CRITICAL: Respond with TEXT ONLY';
const MID_TURN = 'The user sent a new message while you were working';
const PASTE = /\n*<pasted_content id="(\w+)">\n(.*?)\n<\/pasted_content id="\1">\n*/gs;

/** Tells what a request is for from its last user message. */
export function readRequest(body: RequestBody): ModelRequest {
  if (!body.tools?.length) return { kind: 'side' };
  const last = (body.messages ?? body.input)?.findLast(
    ({ role }) => role !== 'system' && role !== 'developer',
  );
  if (last?.type === 'function_call_output') return { kind: 'tool-result' };

  // Claude Code joins a prompt to earlier ones that got no reply, so only the last block is new.
  const content = last?.content ?? [];
  const blocks: Block[] = typeof content === 'string' ? [{ text: content }] : content;
  if (blocks.at(-1)?.text?.includes('[Your previous response had no visible output'))
    return { kind: 'nudge' };
  const block = blocks.findLast(({ text }) => !INJECTED.test(text ?? ''));
  if (block?.type === 'tool_result' || block?.text?.startsWith(MID_TURN)) return { kind: 'tool-result' };
  if (block?.text === undefined || block.text.startsWith(COMPACTION)) return { kind: 'side' };

  // A block that another follows gains a newline.
  const text = block === blocks.at(-1) ? block.text : block.text.replace(/\n$/, '');
  return { kind: 'prompt', prompt: text.replace(PASTE, '$2'), tools: body.tools.map(({ name }) => name) };
}
