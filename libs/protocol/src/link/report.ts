import { z } from 'zod';
import { ModeReading } from '../modes.js';
import { DevServer, HelloFailure, ReportedApp } from './apps.js';
import { Notice } from './notices.js';
import { AgentText, Labels, Line, Name, SystemText } from '../text.js';

export const REPORT_INTERVAL_MS = 10_000;

/** A worker's health. Keys that the coordinator does not know are ignored. */
export const Report = z.object({
  machine: z.object({ id: Line, name: Line }),
  version: Line,
  protocol: z.int(),
  capabilities: z.array(Line),
  shared: z.boolean(),
  labels: Labels,
  roots: z.array(SystemText),
  tools: z.array(z.object({ id: Name, installed: z.boolean(), version: Line.nullable().default(null) })),
  /** The most agents that it runs at once, or null for no limit. */
  capacity: z.int().nonnegative().nullable().default(null),
  /** The one-minute load average for each core. */
  load: z.number().default(0),
  /** Each spool that holds records of `runs` sessions which the coordinator has not received. */
  unsynced: z.array(z.object({ root: SystemText, runs: z.int(), linked: z.boolean() })).default([]),
  /** What the person at this machine has to fix, such as a profile that was refused. */
  faults: z.array(AgentText).default([]),
  /** Repositories that it has been asked for and cannot fetch at present. */
  unreachable: z.array(z.object({ repo: AgentText, error: AgentText })).default([]),
  /** One app that cannot be read is no reason to refuse a machine's health. */
  apps: z
    .array(ReportedApp.nullable().catch(null))
    .default([])
    .transform((apps) => apps.filter((app) => app !== null)),
  devServers: z.array(DevServer).catch([]),
  helloFailure: HelloFailure.optional().catch(undefined),
  panes: z.array(z.object({ sessionId: Line, alive: z.boolean(), mode: ModeReading })),
  /** Records in the spool that the coordinator has yet to acknowledge. */
  backlog: z.int(),
});
export type Report = z.infer<typeof Report>;

export const ReportAnswer = z.object({
  notices: z.array(Notice),
  /** Apps to open in the person's browser, for drives that wait. */
  wake: z.array(z.object({ key: z.string(), url: z.string() })),
  /** A backstop for a lost job. */
  pendingDrive: z.boolean(),
});
export type ReportAnswer = z.infer<typeof ReportAnswer>;
