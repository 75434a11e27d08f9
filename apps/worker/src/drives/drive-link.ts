import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { ApiError, request } from '#client';
import {
  LinkPath,
  NextDrive,
  parseToolSessionReply,
  sessionAskRetryable,
  TOOL_SESSION_LIMITS,
  type Ask,
  type ClaimedDrive,
  type DriveResult,
  type ToolSessionReply,
} from '#protocol';
import { Lease } from '../link/lease.js';

const TIMEOUT_MS = 10_000;
const { RETRIES, RETRY_BASE_MS } = TOOL_SESSION_LIMITS;

export function isRetryable(error: unknown): boolean {
  return !(error instanceof ApiError) || sessionAskRetryable(error.problem.status);
}

/** An ask has used up its retries. */
export class LinkLost extends Error {}

/** The requests that a worker makes for a drive. */
@Injectable()
export class DriveLink {
  constructor(private readonly lease: Lease) {}

  async claim(): Promise<ClaimedDrive | null> {
    return NextDrive.safeParse(await this.send('GET', LinkPath.NEXT_DRIVE)).data?.drive ?? null;
  }

  /** A resend keeps its number, so the drive never advances twice. */
  async ask(id: string, ask: Ask): Promise<ToolSessionReply> {
    for (let resends = 0; ; resends++) {
      try {
        return parseToolSessionReply(await this.send('POST', LinkPath.driveSession(id), ask));
      } catch (error) {
        if (!isRetryable(error)) throw error;
        if (resends === RETRIES)
          throw new LinkLost(`The coordinator did not take the drive's results in ${RETRIES + 1} tries.`);
        await sleep(RETRY_BASE_MS * 2 ** resends);
      }
    }
  }

  frame(id: string, jpeg: string): Promise<unknown> {
    return this.send('POST', LinkPath.driveFrames(id), { jpeg });
  }

  result(id: string, result: DriveResult): Promise<unknown> {
    return this.send('POST', LinkPath.driveResult(id), result);
  }

  private send(method: 'GET' | 'POST', path: string, body?: unknown): Promise<unknown> {
    return request(this.lease.endpoint, method, path, { body, signal: AbortSignal.timeout(TIMEOUT_MS) });
  }
}
