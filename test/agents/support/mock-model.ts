import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { LLMock, type FixtureResponse } from '@copilotkit/aimock';
import { readRequest, type ModelRequest } from './model-request.js';
import { questionCall, shellCall, toolCall } from './tool-calls.js';
import { withOnlyMessage, type RequestBody } from './wire-formats.js';

export interface MockModel {
  url: string;
  /** The text of each prompt that opened a turn, as it was typed. */
  prompts(): string[];
  stop(): Promise<void>;
}

/** What each answered request uses. A tool's side requests use nothing. */
export const MOCK_USAGE = { inputTokens: 100, outputTokens: 20 };

/** Slow enough for a test to act in the middle of a reply. */
const DRIP = { chunkSize: 8, latency: 100 };

/**
 * A model on loopback that the prompt scripts:
 *
 * - `[[say:TEXT]]` replies TEXT, with `\n` for a newline. Without it the reply is `Heard N characters.`
 * - `[[slow:MS]]` stays silent for that long first, and `[[drip]]` streams the reply slowly.
 * - `[[sh:COMMAND]]` makes a shell call that needs approval, `[[ask]]` asks a question (codex: in Plan mode)
 *   and `[[tool:NAME JSON]]` calls any tool. The reply is then `The tool call is finished.`
 * - `[[recall]]` replies with the conversation's first prompt, as the request's history shows it.
 * - `[[err]]` fails with an API error that no tool retries.
 */
export async function startMockModel(): Promise<MockModel> {
  const prompts: string[] = [];
  const stopped = new AbortController();

  async function answer(request: ModelRequest): Promise<FixtureResponse> {
    if (request.kind === 'side') return { content: 'Mock topic' };
    if (request.kind === 'nudge') return { content: '' };
    if (request.kind === 'tool-result') return { content: 'The tool call is finished.' };
    prompts.push(request.prompt);
    const slow = directive(request.prompt, 'slow');
    if (slow) await sleep(Number(slow), undefined, { signal: stopped.signal });
    return respond(request);
  }

  // aimock writes the wire formats. It never sees a request's messages, because it joins their blocks
  // and caps their size: a ticket in their place picks the fixture made for that request.
  const encoder = new LLMock({ host: '127.0.0.1', port: 0, journalMaxEntries: 1 });
  const encoderUrl = await encoder.start();

  async function serve(incoming: IncomingMessage, outgoing: ServerResponse) {
    const body = (await json(incoming)) as RequestBody;
    const request = readRequest(body);
    const drips = request.kind === 'prompt' && request.prompt.includes('[[drip]]');
    const ticket = randomUUID();
    const response = { ...(await answer(request)), usage: usageOf(request) };
    encoder.addFixture({ match: { userMessage: ticket }, response, ...(drips ? DRIP : { chunkSize: 4096 }) });

    const encoded = await fetch(`${encoderUrl}${incoming.url}`, {
      method: 'POST',
      body: JSON.stringify(withOnlyMessage(body, ticket)),
      signal: stopped.signal,
    });
    outgoing.writeHead(encoded.status, { 'content-type': encoded.headers.get('content-type') ?? '' });
    await pipeline(encoded.body ?? [], outgoing);
  }

  const server = createServer((incoming, outgoing) => {
    if (incoming.method === 'POST') serve(incoming, outgoing).catch(() => outgoing.destroy());
    else outgoing.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    prompts: () => [...prompts],
    async stop() {
      stopped.abort();
      server.close().closeAllConnections();
      await encoder.stop();
    },
  };
}

function usageOf({ kind }: ModelRequest) {
  const { inputTokens, outputTokens } = kind === 'side' ? { inputTokens: 0, outputTokens: 0 } : MOCK_USAGE;
  return { prompt_tokens: inputTokens, completion_tokens: outputTokens };
}

function respond({ prompt, firstPrompt, tools }: Extract<ModelRequest, { kind: 'prompt' }>): FixtureResponse {
  if (prompt.includes('[[err]]')) {
    // Each tool gets a status that it does not retry.
    const status = tools.includes('Bash') ? 402 : 400;
    return { status, error: { type: 'invalid_request_error', message: 'The mock model refuses.' } };
  }
  const command = directive(prompt, 'sh');
  if (command) return shellCall(tools, command);
  if (prompt.includes('[[ask]]')) return questionCall(tools);
  if (prompt.includes('[[recall]]')) return { content: firstPrompt };
  const [, name, input] = /^(\S+) (.*)$/s.exec(directive(prompt, 'tool') ?? '') ?? [];
  if (name && input) return toolCall(name, JSON.parse(input));
  return {
    content: directive(prompt, 'say')?.replaceAll('\\n', '\n') ?? `Heard ${prompt.length} characters.`,
  };
}

function directive(prompt: string, name: string): string | undefined {
  return new RegExp(`\\[\\[${name}:(.*?)\\]\\](?!\\])`, 's').exec(prompt)?.[1];
}
