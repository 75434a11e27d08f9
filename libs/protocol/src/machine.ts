import { z } from 'zod';
import { DevServer, HelloFailure } from './link/apps.js';
import { Notice } from './link/notices.js';
import { Report } from './link/report.js';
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
    toolVersions: z.record(z.string(), z.string()),
    capabilities: z.array(z.string()),
    capacity: z.int().nullable().describe('The most agents that it runs at once'),
    load: z.number().describe('The load average for each core'),
    draining: z.boolean().describe('It takes no new sessions'),
    unsynced: Report.shape.unsynced.unwrap(),
    devServers: z.array(DevServer).describe('Listening there, with no page seen yet'),
    helloFailure: HelloFailure.nullable(),
    notices: z.array(Notice),
    roots: z.array(z.string()).describe('The folders that its worker may open'),
    faults: z.array(z.string()).describe('What its owner has to fix, such as a profile that was refused'),
    version: z.string().nullable(),
    sessions: z.int().describe('Sessions that have an agent there'),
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

export const Drain = z.strictObject({ draining: z.boolean().default(true) }).default({ draining: true });
export type Drain = z.infer<typeof Drain>;

export const RemoveMachine = z
  .strictObject({
    force: z.boolean().default(false).describe('End its sessions here. Their agents are not stopped'),
  })
  .default({ force: false });
export type RemoveMachine = z.infer<typeof RemoveMachine>;
