import { z } from 'zod';
import { Labels, Line, Name } from './text.js';

export const Machine = z
  .object({
    id: z.string(),
    name: z.string(),
    owner: z.string(),
    online: z.boolean(),
    shared: z.boolean(),
    labels: Labels,
    tools: z.array(z.string()).describe('The tools that its worker can start'),
    roots: z.array(z.string()).describe('The folders that its worker may open'),
    faults: z.array(z.string()).describe('What its owner has to fix, such as a profile that was refused'),
    version: z.string().nullable(),
    sessions: z.int().describe('Sessions that have not ended'),
    setAside: z.int().describe('Records from its worker that the coordinator could not take'),
    reportedAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'Machine' });
export type Machine = z.infer<typeof Machine>;

export const CreateInvite = z
  .strictObject({ owner: Name.optional().describe('Default: the caller') })
  .default({});
export type CreateInvite = z.infer<typeof CreateInvite>;

export const Invite = z.object({ token: z.string(), expiresAt: z.iso.datetime() });
export type Invite = z.infer<typeof Invite>;

export const Join = z.object({
  token: Line,
  name: Name.optional().describe('Refused when taken'),
  hostname: Line.default('machine').describe('Makes a free name when none is given'),
});
export type Join = z.infer<typeof Join>;

export const Joined = z.object({ id: z.string(), name: z.string(), key: z.string().describe('Shown once') });
export type Joined = z.infer<typeof Joined>;
