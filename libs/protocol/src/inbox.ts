import { z } from 'zod';
import { Session } from './session.js';

export const Need = z.enum(['choice', 'unknown', 'limited', 'exited', 'lost', 'draft', 'mode', 'failed']);
export type Need = z.infer<typeof Need>;

export const InboxItem = Session.extend({
  need: Need,
  reason: z.string().describe('What it needs, in words'),
}).meta({ id: 'InboxItem' });
export type InboxItem = z.infer<typeof InboxItem>;
