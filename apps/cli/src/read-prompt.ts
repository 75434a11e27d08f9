import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { decodeText, MAX_PROMPT_BYTES } from '#protocol/plain';
import { note } from './output/print.js';

/** CRLF counts as one byte, so the coordinator has the last word. Reading stops where no file could fit. */
const MOST_BYTES = 2 * MAX_PROMPT_BYTES + 16;

const UNREADABLE: Record<string, string> = {
  ENOENT: 'does not exist; check the path',
  EISDIR: 'is a folder; name a file',
  EACCES: 'cannot be read; check its permissions',
};

export function nameOfInput(path: string): string {
  return path === '-' ? 'stdin' : path;
}

/** A file, or stdin for `-`. */
export async function readText(path: string = '-'): Promise<string> {
  const name = nameOfInput(path);
  const input: Readable = path === '-' ? process.stdin : createReadStream(path);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of input as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) > MOST_BYTES) break;
    }
  } catch (error) {
    const why = UNREADABLE[(error as NodeJS.ErrnoException).code ?? ''];
    throw why ? new Error(`${name}: ${why}.`) : error;
  }
  if (size > MOST_BYTES)
    throw new Error(`${name}: is over the limit of 1 MB; an agent can read a longer text from a file.`);
  return decodeText(Buffer.concat(chunks), name);
}

/** The argument itself, or stdin for `-`. A file's final newline and outer blank lines are no part of the prompt. */
export async function readPrompt(argument: string, noun: string = 'prompt'): Promise<string> {
  if (argument !== '-') return argument;
  if (process.stdin.isTTY) note(`Type the ${noun}, then press Ctrl-D.`);
  const text = await readText();
  const firstLine = text.lastIndexOf('\n', text.length - text.trimStart().length) + 1;
  return text.slice(firstLine).trimEnd();
}
