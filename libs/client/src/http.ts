import type { IncomingMessage } from 'node:http';
import { ApiError, UnreachableError } from './errors.js';

/** Longer than anything the coordinator waits for by itself. */
const SILENCE_MS = 45_000;

export function timeoutOf({ query, slowSeconds = 0 }: Request): number {
  return SILENCE_MS + Number(query?.wait ?? slowSeconds) * 1000;
}

export interface Endpoint {
  url: string;
  token?: string;
  headers?: Record<string, string>;
}

export interface Request {
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** How much longer than usual the answer may take. */
  slowSeconds?: number;
}

export function addressOf({ url }: Endpoint, path: string, query: Request['query'] = {}): URL {
  const address = new URL(url.replace(/\/+$/, '') + path);
  for (const [name, value] of Object.entries(query))
    if (value !== undefined) address.searchParams.set(name, String(value));
  return address;
}

export function headersOf({ token, headers }: Endpoint): Record<string, string> {
  return { ...(token ? { authorization: `Bearer ${token}` } : {}), ...headers };
}

export async function readText(response: IncomingMessage): Promise<string> {
  let text = '';
  for await (const chunk of response.setEncoding('utf8')) text += chunk as string;
  return text;
}

/** One JSON request. It uses `node:http`, because loading `fetch` costs a command more than the request does. */
export async function request<T>(
  endpoint: Endpoint,
  method: 'GET' | 'POST',
  path: string,
  { query, body, headers, signal, slowSeconds }: Request = {},
): Promise<T> {
  const url = addressOf(endpoint, path, query);
  const http =
    url.protocol === 'https:'
      ? process.getBuiltinModule('node:https')
      : process.getBuiltinModule('node:http');

  let status: number;
  let text: string;
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const type = body === undefined ? {} : { 'content-type': 'application/json' };
      const outgoing = http.request(url, {
        method,
        signal,
        timeout: timeoutOf({ query, slowSeconds }),
        headers: { ...headersOf(endpoint), ...type, ...headers },
      });
      outgoing.on('response', resolve).on('error', reject);
      outgoing.on('timeout', () => outgoing.destroy(new Error('it did not answer')));
      outgoing.end(body === undefined ? undefined : Buffer.from(JSON.stringify(body)));
    });
    status = response.statusCode ?? 0;
    text = await readText(response);
  } catch (error) {
    throw new UnreachableError(endpoint.url, error as NodeJS.ErrnoException);
  }
  return answerOf(status, text);
}

export function answerOf<T>(status: number, text: string): T {
  try {
    if (status < 300) return JSON.parse(text) as T;
  } catch {
    // Some other server has answered.
  }
  throw ApiError.from(status, text);
}
