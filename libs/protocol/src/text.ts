import { z } from 'zod';
import { MAX_PROMPT_BYTES } from './plain.js';

const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f]/;

function promptFault(text: string): string | null {
  const bytes = Buffer.byteLength(text);
  if (bytes > MAX_PROMPT_BYTES) {
    return `the prompt is ${bytes} bytes, over the limit of ${MAX_PROMPT_BYTES} (1 MB); save the text in a file and ask the agent to read it`;
  }
  if (text.trim() === '') return 'the prompt is empty; give some text to send';
  if (!text.isWellFormed()) return 'the prompt holds half of a surrogate pair; send valid Unicode';

  const control = CONTROL.exec(text);
  if (!control) return null;
  const code = control[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  const line = text.slice(0, control.index).split('\n').length;
  return `the prompt has the control character U+${code} on line ${line}, which a terminal would take as a key; remove it (only tab and newline are allowed)`;
}

/** Text that is safe to paste into a terminal, with LF newlines. */
export const Prompt = z
  .string()
  .overwrite((text) => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'))
  .superRefine((text, context) => {
    const fault = promptFault(text);
    if (fault) context.addIssue(fault);
  })
  .describe('At most 1 MB. CRLF is one newline. No other control characters but tab.');

/** Makes a prompt of text that Muster composes from an agent's or a command's words. */
export function asPrompt(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(new RegExp(CONTROL, 'g'), '').toWellFormed();
}

/** Text from a terminal or an agent, less what Postgres cannot store. */
export const AgentText = z.string().overwrite((text) => text.replaceAll('\0', '').toWellFormed());

/** A string for the operating system: a path, an argument or a variable's value. */
export const SystemText = z
  .string()
  .max(100_000)
  .refine((text) => !text.includes('\0') && text.isWellFormed(), 'must be valid Unicode with no NUL');

/** A short string on one line. */
export const Line = z
  .string()
  .min(1)
  .max(255)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not hold control characters');

export const Name = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@-]{0,63}$/u,
    'use 1 to 64 letters, digits, dots, dashes or underscores, starting with a letter or digit',
  );

export const Labels = z.record(Name, Line);
export type Labels = z.infer<typeof Labels>;
