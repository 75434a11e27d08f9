import { z } from 'zod';
import type { PullRequest } from './handoff.js';
import type { Need, Outcome, SessionStatus } from './session.js';
import { Name } from './text.js';

export const NotificationType = z.enum([
  'session.waiting',
  'session.limited',
  'session.failed',
  'session.finished',
  'session.stopped',
  'session.idle',
]);
export type NotificationType = z.infer<typeof NotificationType>;

/** A session as it was when the notification came due. */
export interface NotifiedSession {
  id: string;
  name: string;
  tool: string;
  owner: string;
  machine: string | null;
  status: SessionStatus;
  need: Need | null;
  outcome: Outcome;
  branch: string | null;
  pr: PullRequest | null;
}

/** The body of a webhook in the `standard` format. `url` is null where the coordinator has no public URL. */
export interface WebhookEvent {
  type: NotificationType | 'webhook.test';
  timestamp: string;
  data: { title: string; body: string; url: string | null; session: NotifiedSession | null };
}

/** What a browser's service worker is given. */
export interface PushPayload {
  title: string;
  body: string;
  tag: string;
  path: string;
}

const HttpUrl = z
  .string()
  .max(2000)
  .refine(
    (url) => /^https?:\/\/[!-~]+$/i.test(url) && URL.canParse(url),
    'must be an http or https URL, in ASCII and with no spaces',
  );

export const WebhookFormat = z.enum(['standard', 'slack']);
export type WebhookFormat = z.infer<typeof WebhookFormat>;

export const AddWebhook = z.strictObject({
  name: Name,
  url: HttpUrl.describe('Only its origin is ever shown again'),
  format: WebhookFormat.default('standard'),
  types: NotificationType.array()
    .min(1)
    .default(NotificationType.exclude(['session.idle']).options),
});
export type AddWebhook = z.infer<typeof AddWebhook>;
export type AddWebhookInput = z.input<typeof AddWebhook>;

export const Webhook = z
  .object({
    name: z.string(),
    origin: z.string(),
    format: WebhookFormat,
    types: NotificationType.array(),
    lastAt: z.iso.datetime().nullable().describe('When the last attempt ended'),
    lastError: z.string().nullable().describe('Why that attempt failed, or null if it did not'),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'Webhook' });
export type Webhook = z.infer<typeof Webhook>;

export const AddedWebhook = Webhook.extend({
  secret: z.string().describe('Verifies its signatures. It is not shown again'),
}).meta({ id: 'AddedWebhook' });
export type AddedWebhook = z.infer<typeof AddedWebhook>;

export const PushKey = z.object({
  key: z.string().describe("A browser's `applicationServerKey`, as base64url"),
});
export type PushKey = z.infer<typeof PushKey>;

function base64url(bytes: number): z.ZodString {
  const pattern = new RegExp(`^[\\w-]{${Math.ceil((bytes * 4) / 3)}}={0,2}$`);
  return z.string().regex(pattern, `must be ${bytes} bytes as base64url`);
}

/** A browser's `PushSubscription.toJSON()`. Not strict, since browsers add fields. */
export const PushSubscription = z.object({
  endpoint: HttpUrl,
  keys: z.object({ p256dh: base64url(65), auth: base64url(16) }),
});
export type PushSubscription = z.infer<typeof PushSubscription>;

export const PushEndpoint = z.strictObject({ endpoint: HttpUrl });
export type PushEndpoint = z.infer<typeof PushEndpoint>;

export const PushState = z.object({ subscribed: z.boolean() });
export type PushState = z.infer<typeof PushState>;
