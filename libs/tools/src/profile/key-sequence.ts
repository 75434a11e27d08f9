import { z } from 'zod';

const KeyName = z.enum(['Escape', 'C-c', 'C-d', 'C-m', 'Enter']);
export type KeySequenceKeyName = z.infer<typeof KeyName>;

const delayAfterMs = z.int().min(0).optional().describe('A pause before the next step');

export const KeyStep = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('key').describe('A step that presses a key'),
    name: KeyName.describe('That key'),
    delayAfterMs,
  }),
  z.strictObject({
    type: z.literal('literal').describe('A step that types characters'),
    text: z.string().min(1).describe('Those characters, even when they spell the name of a key'),
    delayAfterMs,
  }),
]);
export type KeyStep = z.infer<typeof KeyStep>;

export const KeySequence = z.array(KeyStep);
export type KeySequence = z.infer<typeof KeySequence>;

export function keyStep(name: KeySequenceKeyName, delayAfterMs?: number): KeyStep {
  return { type: 'key', name, ...(delayAfterMs === undefined ? {} : { delayAfterMs }) };
}

/** Text that is typed as characters, even when it spells the name of a key. */
export function literalStep(text: string, delayAfterMs?: number): KeyStep {
  return { type: 'literal', text, ...(delayAfterMs === undefined ? {} : { delayAfterMs }) };
}

export function isKeyStep(step: KeyStep): step is Extract<KeyStep, { type: 'key' }> {
  return step.type === 'key';
}

export function isLiteralStep(step: KeyStep): step is Extract<KeyStep, { type: 'literal' }> {
  return step.type === 'literal';
}

export function isKeySequenceKeyName(name: string): name is KeySequenceKeyName {
  return KeyName.safeParse(name).success;
}
