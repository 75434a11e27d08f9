import type { Prisma } from '#db';
import type { AuditAction } from '#protocol';

export interface AuditRow {
  author: string;
  action: AuditAction;
  sessionId?: string;
  detail: object;
}

/** A prompt's whole text is in its turn, which is kept for good as well. */
export function opening(text: string): string {
  return text.length > 2000 ? `${text.slice(0, 2000).toWellFormed()}…` : text;
}

/** For what is no change to a session. Put it in the transaction of what it records. */
export function audit(
  db: Prisma.TransactionClient,
  author: string,
  action: AuditAction,
  detail: object,
  sessionId?: string,
): Prisma.PrismaPromise<unknown> {
  return db.audit.createMany({ data: { author, action, detail, sessionId } });
}
