import { z } from 'zod';

const KeyName = z.enum(['Escape', 'C-c', 'C-d', 'C-m', 'Enter']);
export type KeySequenceKeyName = z.infer<typeof KeyName>;

/** A pause before the next step. */
const delayAfterMs = z.int().nonnegative().optional();

export const KeyStep = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('key'), name: KeyName, delayAfterMs }),
  z.strictObject({ type: z.literal('literal'), text: z.string().min(1), delayAfterMs }),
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
