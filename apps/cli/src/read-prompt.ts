import { MAX_PROMPT_BYTES } from '#protocol/plain';
import { note } from './output/print.js';

/** CRLF counts as one byte, so the coordinator has the last word. Reading stops where no file could fit. */
const MOST_BYTES = 2 * MAX_PROMPT_BYTES + 16;

export async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MOST_BYTES) {
      throw new Error(
        'The text on stdin is over the limit of 1 MB. Save it in a file, and ask the agent to read it.',
      );
    }
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new Error('The text on stdin is not UTF-8. Save it as UTF-8, and send it again.');
  }
}

/** The argument itself, or stdin for `-`. A file's final newline and outer blank lines are no part of the prompt. */
export async function readPrompt(argument: string): Promise<string> {
  if (argument !== '-') return argument;
  if (process.stdin.isTTY) note('Type the prompt, then press Ctrl-D.');
  const text = await readStdin();
  const firstLine = text.lastIndexOf('\n', text.length - text.trimStart().length) + 1;
  return text.slice(firstLine).trimEnd();
}
