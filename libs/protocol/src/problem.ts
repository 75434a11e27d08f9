import { z } from 'zod';

/** Every way a request can be refused, with its HTTP status. The codes are stable. */
export const PROBLEM_STATUS = {
  E_INVALID: 400,
  E_MALFORMED: 400,
  E_TOOL_UNKNOWN: 400,
  E_TOOL_MISSING: 400,
  E_MODE_UNSUPPORTED: 400,
  E_PROFILE_INVALID: 400,
  E_KEY_UNDECLARED: 400,
  E_PANE_NOT_FOUND: 404,
  E_DISK_FULL: 507,
  E_REPO_UNREACHABLE: 400,
  E_NO_REPOSITORY: 400,
  E_SETTINGS_INVALID: 400,
  E_SETUP_FAILED: 400,
  E_PLAN_INVALID: 400,
  E_PLAN_NOT_FOUND: 404,
  E_DRIVE_NOT_FOUND: 404,
  E_APP_NOT_FOUND: 404,
  E_ASK_SKIPPED: 409,
  E_NOT_METERED: 400,
  E_NO_WORKTREE: 409,
  E_WORKTREE_LOCKED: 409,
  E_UNSAVED_WORK: 409,
  E_MACHINE_FULL: 409,
  E_MACHINE_IN_USE: 409,
  E_LAST_ADMIN: 409,
  E_TOKEN_NOT_FOUND: 404,
  E_PROJECT_NOT_FOUND: 404,
  E_WEBHOOK_NOT_FOUND: 404,
  E_PUSH_SERVICE_UNKNOWN: 400,
  E_NOT_NOW: 409,
  E_NOT_RESUMABLE: 409,
  E_DIRECTORY_MISSING: 400,
  E_OPTION_UNKNOWN: 400,
  E_SESSION_UNBOUND: 400,
  E_UNAUTHENTICATED: 401,
  E_LOGIN_REFUSED: 401,
  E_INVITE_INVALID: 401,
  E_FORBIDDEN: 403,
  E_DIRECTORY_OUTSIDE_ROOTS: 403,
  E_HOST_REFUSED: 403,
  E_NOT_FOUND: 404,
  E_SESSION_NOT_FOUND: 404,
  E_TURN_NOT_FOUND: 404,
  E_MACHINE_NOT_FOUND: 404,
  E_USER_NOT_FOUND: 404,
  E_NAME_TAKEN: 409,
  E_NO_MACHINE: 409,
  E_NO_AGENT: 409,
  E_KEY_REUSED: 409,
  E_TURN_NOT_CANCELLABLE: 409,
  E_CHOICE_STALE: 409,
  E_LEASE_HELD: 409,
  E_TOO_LARGE: 413,
  E_MEDIA_TYPE: 415,
  E_QUEUE_FULL: 429,
  E_TOO_MANY: 429,
  E_INTERNAL: 500,
  E_CALL_FAILED: 502,
  E_UNAVAILABLE: 503,
  E_MACHINE_OFFLINE: 503,
  E_MACHINE_SILENT: 504,
} as const;

export type ProblemCode = keyof typeof PROBLEM_STATUS;
export const ProblemCode = z.enum(Object.keys(PROBLEM_STATUS) as ProblemCode[]);

export const Problem = z
  .object({
    status: z.int(),
    code: ProblemCode,
    detail: z.string().describe('What went wrong'),
    fix: z.string().describe('What to do about it'),
  })
  .meta({ id: 'Problem' });
export type Problem = z.infer<typeof Problem>;

/** A refusal that reaches the caller as it is, from the coordinator or from a worker. */
export class Refusal extends Error {
  constructor(
    readonly code: ProblemCode,
    detail: string,
    readonly fix: string,
  ) {
    super(detail);
  }

  get problem(): Problem {
    return { status: PROBLEM_STATUS[this.code], code: this.code, detail: this.message, fix: this.fix };
  }
}

interface Issue {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[];
  issues?: readonly Issue[];
}

const ISSUES_SHOWN = 5;

/** One line that names each bad field. It never holds the field's value, which may be a secret. */
export function describeIssues(issues: readonly Issue[]): string {
  const described = issues.slice(0, ISSUES_SHOWN).map((issue) => {
    const field = (issue.path ?? []).map((part) => String(typeof part === 'object' ? part.key : part));
    const message = issue.issues?.[0]?.message ?? issue.message;
    return field.length > 0 ? `${field.join('.')}: ${message}` : message;
  });
  return described.join('; ').slice(0, 2000).toWellFormed();
}
