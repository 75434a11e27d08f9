import { z } from 'zod';
import { Pattern } from './pattern.js';

export const Liveness = z.strictObject({
  alivePatterns: z.array(Pattern).describe('Rows that only the running tool draws'),
  aliveTailLines: z
    .int()
    .min(1)
    .nullable()
    .describe('How many of the last rows with text are searched for them. Null for all'),
  shellPromptPatterns: z.array(Pattern).describe("Whole rows, of any length, that are a shell's prompt"),
  shellPromptEndings: z.array(z.string().min(1)).describe("The last characters of a shell's short prompt"),
  maxShellPromptLength: z
    .int()
    .min(0)
    .describe('The length from which a row is too long for its ending to count'),
  fatalPatterns: z.array(z.string().min(1)).describe('Fixed strings that mean that the tool has died'),
  fatalRegexPatterns: z.array(Pattern).describe('Patterns that mean that the tool has died'),
  unreadableIsExited: z
    .boolean()
    .describe('True when an empty screen or a failed capture means that it has exited'),
});
