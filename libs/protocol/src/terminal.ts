import { z } from 'zod';
import type { Problem } from './problem.js';

/** What a client sends on `/v1/attach`. Both need `control`. */
export const TerminalInput = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('input'),
    text: z.string().refine((text) => text.isWellFormed()),
    /** When it was typed, in milliseconds since `ready` came. With it, input that is held up on the way is refused. */
    at: z.number().optional(),
  }),
  z.object({ type: z.literal('size'), columns: z.int().min(1).max(1000), rows: z.int().min(1).max(1000) }),
]);
export type TerminalInput = z.infer<typeof TerminalInput>;

/** The whole screen, with its colour codes. */
export interface TerminalFrame {
  type: 'frame';
  text: string;
  columns: number;
  cursor: { x: number; y: number };
}

/** What it gets. */
export type TerminalOutput =
  { type: 'ready'; canType: boolean } | TerminalFrame | { type: 'problem'; problem: Problem };
