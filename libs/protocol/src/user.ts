import { z } from 'zod';
import { Name } from './text.js';

export const Role = z.enum(['admin', 'member', 'viewer']);
export type Role = z.infer<typeof Role>;

export const User = z.object({ id: z.string(), name: z.string(), role: Role }).meta({ id: 'User' });
export type User = z.infer<typeof User>;

export const AddUser = z.strictObject({ name: Name, role: Role.default('member') });
export type AddUser = z.infer<typeof AddUser>;

export const AddedUser = User.extend({ token: z.string().describe('Shown once') });
export type AddedUser = z.infer<typeof AddedUser>;

/** What a person may do with a session. Each level includes the ones before it. */
export const ACCESS_LEVELS = ['none', 'view', 'prompt', 'control'] as const;
export const AccessLevel = z.enum(ACCESS_LEVELS);
export type AccessLevel = z.infer<typeof AccessLevel>;

export const Grant = z.strictObject({ user: Name, level: AccessLevel });
export type Grant = z.infer<typeof Grant>;
