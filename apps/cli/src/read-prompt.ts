import type { Readable } from 'node:stream';
import { MAX_PROMPT_BYTES } from '#protocol/plain';
import { note } from './output/print.js';

/** CRLF counts as one byte, so the coordinator has the last word. Reading stops where no file could fit. */
const MOST_BYTES = 2 * MAX_PROMPT_BYTES + 16;

export async function readText(
  input: Readable = process.stdin,
  name: string = 'The text on stdin',
): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MOST_BYTES)
      throw new Error(`${name} is over the limit of 1 MB. An agent can read a longer text from a file.`);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new Error(`${name} is not UTF-8. Save it as UTF-8, and try again.`);
  }
}

/** The argument itself, or stdin for `-`. A file's final newline and outer blank lines are no part of the prompt. */
export async function readPrompt(argument: string, noun: string = 'prompt'): Promise<string> {
  if (argument !== '-') return argument;
  if (process.stdin.isTTY) note(`Type the ${noun}, then press Ctrl-D.`);
  const text = await readText();
  const firstLine = text.lastIndexOf('\n', text.length - text.trimStart().length) + 1;
  return text.slice(firstLine).trimEnd();
}
