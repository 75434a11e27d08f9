import { z } from 'zod';

/** Permission modes, from the one that allows least to the one that allows most. */
export const MODES = [
  'plan',
  'dont-ask',
  'manual',
  'default',
  'accept-edits',
  'auto',
  'autopilot',
  'bypass',
] as const;

export const Mode = z.enum(MODES);
export type Mode = z.infer<typeof Mode>;

/** What a screen says of the mode. `unknown` is not a mode, and nothing turns it into one. */
export const ModeReading = z.enum([...MODES, 'unknown']);
export type ModeReading = z.infer<typeof ModeReading>;
