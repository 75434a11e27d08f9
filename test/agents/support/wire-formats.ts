type Part = { type?: string; text?: string; functionResponse?: unknown };
type Item = { type?: string; role?: string; content?: string | Part[] | null; parts?: Part[] };
type Tool = { name?: string; function?: { name: string }; functionDeclarations?: { name: string }[] };

/** The body of an Anthropic Messages, OpenAI Chat, OpenAI Responses or Gemini request. */
export interface RequestBody {
  messages?: Item[];
  input?: Item[];
  contents?: Item[];
  tools?: Tool[];
}

export interface Message {
  /** Tool results count as the user's. */
  fromUser: boolean;
  blocks: { text?: string; isToolResult: boolean }[];
}

export function toolNames({ tools = [] }: RequestBody): string[] {
  return tools
    .flatMap((tool): { name?: string }[] => tool.functionDeclarations ?? [tool.function ?? tool])
    .flatMap(({ name }) => name ?? []);
}

export function readMessages(body: RequestBody): Message[] {
  return (body.messages ?? body.input ?? body.contents ?? [])
    .filter(({ role }) => role !== 'system' && role !== 'developer')
    .map(({ type, role, content, parts }) => {
      if (role === 'tool' || type === 'function_call_output') {
        return { fromUser: true, blocks: [{ isToolResult: true }] };
      }
      const all: Part[] = typeof content === 'string' ? [{ text: content }] : (content ?? parts ?? []);
      const blocks = all.map((part) => ({
        text: part.text,
        isToolResult: part.type === 'tool_result' || part.functionResponse !== undefined,
      }));
      return { fromUser: role === 'user', blocks };
    });
}

/** The same request, with one user message in place of its conversation. */
export function withOnlyMessage(body: RequestBody, text: string): RequestBody {
  if (body.contents) return { ...body, contents: [{ role: 'user', parts: [{ text }] }] };
  return { ...body, [body.input ? 'input' : 'messages']: [{ role: 'user', content: text }] };
}
