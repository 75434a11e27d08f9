import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { LLMock, type FixtureResponse } from '@copilotkit/aimock';
import { readRequest, type ModelRequest } from './model-request.js';
import { questionCall, shellCalls, toolCall } from './tool-calls.js';
import { withOnlyMessage, type RequestBody } from './wire-formats.js';

export interface MockModel {
  url: string;
  /** The text of each prompt that opened a turn, as it was typed. */
  prompts(): string[];
  /** How often the request with the latest prompt holds a text, wherever the tool has put it. */
  timesTold(text: string): number;
  stop(): Promise<void>;
}

/** What each answered request uses. A tool's side requests use nothing. */
export const MOCK_USAGE = { inputTokens: 100, outputTokens: 20 };

/** The account's quota, as each response announces it to the one tool that reads it under an API key. */
export const MOCK_QUOTA = { resetsAt: Date.UTC(2100, 0) };
const QUOTA_HEADERS = {
  'x-codex-primary-used-percent': '12.5',
  'x-codex-primary-window-minutes': '300',
  'x-codex-primary-reset-at': String(MOCK_QUOTA.resetsAt / 1000),
};

/** Slow enough for a test to act in the middle of a reply. */
const DRIP = { chunkSize: 8, latency: 100 };

/**
 * A model on loopback that the prompt scripts:
 *
 * - `[[say:TEXT]]` replies TEXT, with `\n` for a newline. Without it the reply is `Heard N characters.`
 * - `[[slow:MS]]` stays silent for that long first, and `[[drip]]` streams the reply slowly.
 * - `[[sh:COMMAND]]` makes a shell call that needs approval, `[[ask]]` asks a question (codex: in Plan mode)
 *   and `[[tool:NAME JSON]]` calls any tool. The reply is then `The tool call is finished.`
 *   Several `[[sh:]]` are called at once, and a `[[say:]]` beside them comes before the calls.
 * - `[[flaky]]` fails once, with an error that is worth a retry.
 * - `[[recall]]` replies with the conversation's first prompt, as the request's history shows it.
 * - `[[err]]` fails with an API error that no tool retries.
 */
export async function startMockModel(): Promise<MockModel> {
  const prompts: string[] = [];
  let latest: RequestBody = {};
  const stopped = new AbortController();

  async function answer(request: ModelRequest): Promise<FixtureResponse> {
    if (request.kind === 'side') return { content: 'Mock topic' };
    if (request.kind === 'nudge') return { content: '' };
    if (request.kind === 'tool-result') return { content: 'The tool call is finished.' };
    const isRetry = prompts.includes(request.prompt);
    prompts.push(request.prompt);
    if (request.prompt.includes('[[flaky]]') && !isRetry)
      return { status: 500, error: { type: 'api_error', message: 'The mock model stumbles.' } };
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
    if (request.kind === 'prompt') latest = body;
    const drips = request.kind === 'prompt' && request.prompt.includes('[[drip]]');
    const ticket = randomUUID();
    const response = { ...(await answer(request)), usage: usageOf(request) };
    encoder.addFixture({ match: { userMessage: ticket }, response, ...(drips ? DRIP : { chunkSize: 4096 }) });

    const encoded = await fetch(`${encoderUrl}${incoming.url}`, {
      method: 'POST',
      body: JSON.stringify(withOnlyMessage(body, ticket)),
      signal: stopped.signal,
    });
    outgoing.writeHead(encoded.status, {
      ...QUOTA_HEADERS,
      'content-type': encoded.headers.get('content-type') ?? '',
    });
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
    timesTold: (text) => JSON.stringify(latest).split(JSON.stringify(text).slice(1, -1)).length - 1,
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
  const commands = directives(prompt, 'sh').map((command) => command.replaceAll('\\n', '\n'));
  if (commands.length > 0) return shellCalls(tools, commands, directive(prompt, 'say'));
  if (prompt.includes('[[ask]]')) return questionCall(tools);
  if (prompt.includes('[[recall]]')) return { content: firstPrompt };
  const [, name, input] = /^(\S+) (.*)$/s.exec(directive(prompt, 'tool') ?? '') ?? [];
  if (name && input) return toolCall(name, JSON.parse(input));
  return {
    content: directive(prompt, 'say')?.replaceAll('\\n', '\n') ?? `Heard ${prompt.length} characters.`,
  };
}

function directive(prompt: string, name: string): string | undefined {
  return directives(prompt, name)[0];
}

function directives(prompt: string, name: string): string[] {
  return [...prompt.matchAll(new RegExp(`\\[\\[${name}:(.*?)\\]\\](?!\\])`, 'gs'))].map((match) => match[1]!);
}
