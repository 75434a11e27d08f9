import type { Applied, Ask, CallReport, DriveResult, Ignored, Step } from '#protocol';
import type { Tally } from '#timeline';

/** What the journal holds of a drive, from its claim until some days after its result has gone up. */
export interface DriveNote {
  id: string;
  applied?: Applied;
  ignored: Ignored[];
  tally: Tally;
  /** Every call before this one has been begun, and is never run again. */
  nextSeq: number;
  /** The call that is running, less what it types. */
  begun?: { seq: number; step: Step };
  /** Results that no ask has carried yet, and the ask that has not been answered. */
  unsent: CallReport[];
  asking?: Ask;
  asks: number;
  url?: string;
  filmed?: boolean;
  result?: DriveResult;
  deliveredAt?: number;
}

export type Amend = (change: Partial<DriveNote>) => void;
