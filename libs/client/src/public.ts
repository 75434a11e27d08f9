// What `import … from 'muster'` gives. These names are public.
export { MusterClient } from './client.js';
export { ApiError, UnreachableError } from './errors.js';
export { followEvents } from './follow.js';
export type { Endpoint } from './http.js';
export { allPages } from './paging.js';
export { persist } from './persist.js';
export type {
  Choice,
  Drive,
  DriveStep,
  Machine,
  Mode,
  Problem,
  Session,
  SessionStatus,
  StartSessionInput,
  TimelineEntry,
  TimelineEvent,
  Turn,
  TurnState,
  User,
} from '#protocol';
