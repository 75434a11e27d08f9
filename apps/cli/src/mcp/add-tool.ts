import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import type { MusterClient } from '#client';
import { connect } from '../connect.js';

export interface Tool<Input extends z.ZodObject> {
  description: string;
  input: Input;
  isReadOnly?: boolean;
  /** What it gives goes to the model as JSON, or as a picture where it has a `jpeg`. */
  run(client: MusterClient, args: z.output<Input>): Promise<unknown>;
}

/** Each call has the rights of whoever runs `muster mcp`: in a pane, those of its agent. */
export function addTool<Input extends z.ZodObject>(server: McpServer, name: string, tool: Tool<Input>): void {
  const config = {
    description: tool.description,
    inputSchema: tool.input as z.ZodObject,
    annotations: { readOnlyHint: !!tool.isReadOnly },
  };
  server.registerTool(name, config, async (args): Promise<CallToolResult> => {
    const answer = (await tool.run(connect(), args as z.output<Input>)) ?? { ok: true };
    const { jpeg } = answer as { jpeg?: unknown };
    return {
      content: [
        typeof jpeg === 'string'
          ? { type: 'image', mimeType: 'image/jpeg', data: jpeg }
          : { type: 'text', text: JSON.stringify(answer) },
      ],
    };
  });
}
