import { createInterface } from 'node:readline/promises';
import { MusterClient } from '#client';
import { checkUrl, saveLogin } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';
import { readText } from '../read-prompt.js';

async function askToken(): Promise<string> {
  if (!process.stdin.isTTY) return readText();
  process.stderr.write('Token: ');
  // With no output stream, nothing is echoed.
  const terminal = createInterface({ input: process.stdin, terminal: true });
  return terminal.question('').finally(() => {
    terminal.close();
    process.stderr.write('\n');
  });
}

export default async function login(
  address: string,
  options: JsonOption & { token?: string },
): Promise<void> {
  const url = checkUrl(address);
  const token = (options.token ?? (await askToken())).trim();
  const user = await new MusterClient({ url, token }).me();
  saveLogin({ url, token });
  printResult(options, user, ({ name, role }) => `Logged in to ${url} as ${name} (${role}).`);
}
