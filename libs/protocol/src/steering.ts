import { z } from 'zod';
import { Mode } from './modes.js';
import { Line, Name, SystemText } from './text.js';

export const MAX_KEYS = 10;

export const PressKeys = z.strictObject({
  keys: z
    .array(Line)
    .min(1)
    .max(MAX_KEYS)
    .describe("From the tool's navigation keys. A chord is its leader, then its letter"),
  choice: Line.nullish().describe(
    'Press nothing unless this choice is still the open one, or with null, none is',
  ),
});
export type PressKeys = z.infer<typeof PressKeys>;

export const Controls = z
  .object({
    keys: z.array(Line),
    leaderKey: Line.nullable().describe('The first key of a chord'),
    modes: z.array(Mode).describe('Those that it can be set to while it runs'),
    noteId: Line.nullable().describe('Names a caution about changing the mode, such as `codexModelCoupled`'),
  })
  .meta({ id: 'Controls' });
export type Controls = z.infer<typeof Controls>;

export const SetMode = z.strictObject({ mode: Mode });
export type SetMode = z.infer<typeof SetMode>;

export const AdoptPane = z.strictObject({
  machine: Name,
  socket: SystemText.startsWith('/').describe("The path of the person's tmux socket"),
  pane: z.string().regex(/^%\d+$/, 'must be a pane id, such as %3'),
  tool: Name.optional().describe('Needed only where no agent process can be seen, as over ssh'),
  name: Name.optional(),
});
export type AdoptPane = z.infer<typeof AdoptPane>;
