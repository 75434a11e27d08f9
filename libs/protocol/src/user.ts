import { z } from 'zod';
import { NameQuery } from './query.js';
import { Name } from './text.js';

export const Role = z.enum(['admin', 'member', 'viewer']);
export type Role = z.infer<typeof Role>;

export const User = z
  .object({
    id: z.string(),
    name: z.string(),
    role: Role,
    agent: z
      .object({ sessionId: z.string(), machineId: z.string() })
      .optional()
      .describe("Set when the caller is an agent, acting for its session's owner"),
  })
  .meta({ id: 'User' });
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

export const SetRole = z.strictObject({ role: Role });
export type SetRole = z.infer<typeof SetRole>;

export const Token = z
  .object({
    name: z.string(),
    user: z.string(),
    createdAt: z.iso.datetime(),
    expiresAt: z.iso.datetime().nullable().describe("Set for a browser's login"),
  })
  .meta({ id: 'Token' });
export type Token = z.infer<typeof Token>;

export const TokenName = z.strictObject({
  name: Name,
  user: Name.optional().describe('Only an admin names another user. Default: the caller'),
});
export type TokenName = z.infer<typeof TokenName>;

export const AddedToken = Token.extend({ token: z.string().describe('Shown once') });
export type AddedToken = z.infer<typeof AddedToken>;

export const TokenQuery = NameQuery.extend({ user: Name.optional() });
export type TokenQuery = z.infer<typeof TokenQuery>;

export const LogIn = z.strictObject({
  token: z.string().trim().min(1).max(1000).describe("A user's token, or the code of a login link"),
});
export type LogIn = z.infer<typeof LogIn>;

export const LoggedIn = User.extend({
  csrf: z.string().describe('Send it as `X-Muster-Csrf` with the cookie. Neither works alone'),
});
export type LoggedIn = z.infer<typeof LoggedIn>;

export const LoginLink = z.object({
  code: z.string().describe('Open the dashboard at `/#login=CODE`. It works once'),
  expiresAt: z.iso.datetime(),
});
export type LoginLink = z.infer<typeof LoginLink>;
