import { z } from 'zod';
import { Choice } from './choice.js';
import { Armed, Handoff, HandoffLevel, Preview, PullRequest } from './handoff.js';
import { Mode, ModeReading } from './modes.js';
import { Repo } from './project.js';
import { PageSize, WaitSeconds } from './query.js';
import { Rules } from './settings.js';
import { Labels, Line, Name, Prompt, SystemText } from './text.js';
import { Budget, Usage } from './usage.js';
import { AccessLevel } from './user.js';

export const SessionStatus = z.enum([
  'queued',
  'starting',
  'idle',
  'working',
  'waiting',
  'limited',
  'unknown',
  'exited',
  'lost',
  'ended',
]);
export type SessionStatus = z.infer<typeof SessionStatus>;

export const Outcome = z.enum(['running', 'done', 'stopped', 'failed']);
export type Outcome = z.infer<typeof Outcome>;

/** What Muster itself is doing for a session. From `check` on, these are the steps of an ending. */
export const Activity = z.enum(['answer', 'queue', 'check', 'stop', 'follow-up', 'handoff', 'preview']);
export type Activity = z.infer<typeof Activity>;

export const Need = z.enum([
  'choice',
  'unknown',
  'limited',
  'exited',
  'lost',
  'draft',
  'mode',
  'failed',
  'handoff',
]);
export type Need = z.infer<typeof Need>;

export const PaneAddress = z.object({ socket: SystemText, id: Line });
export type PaneAddress = z.infer<typeof PaneAddress>;

export const Session = z
  .object({
    id: z.string(),
    name: z.string(),
    label: z.string().nullable().describe("The agent's own name for it"),
    intent: z.string().nullable().describe('The first line of its first prompt, cut short'),
    tool: z.string(),
    model: z.string().nullable().describe("Null for the tool's default"),
    sessionLink: z.string().nullable(),
    machine: z.string().nullable().describe('The name of the machine. A `queued` session may have none yet'),
    machineId: z.string().nullable(),
    parentId: z.string().nullable().describe('The session whose agent started this one'),
    repo: z.string().nullable(),
    offline: z.boolean().describe('The machine is out of reach, so `status` is the last one reported'),
    owner: z.string(),
    access: AccessLevel.describe('What you may do with it'),
    status: SessionStatus,
    detail: z.string().nullable().describe('More about the status, such as an exit code'),
    activity: Activity.nullable(),
    need: Need.nullable().describe('Why it is in the inbox'),
    reason: z.string().nullable().describe('What it needs, in words'),
    needSince: z.iso.datetime().nullable(),
    outcome: Outcome,
    mode: ModeReading,
    modeTarget: Mode.nullable().describe('A mode that has been set and not yet read back. Turns wait for it'),
    resetsAt: z.iso.datetime().nullable().describe('When a usage limit ends'),
    screen: z.string().nullable().describe('The screen that made the status `unknown`'),
    adopted: z.boolean().describe("The pane is in a person's own tmux"),
    background: z.string().nullable().describe('Work that goes on in the background'),
    choice: Choice.nullable(),
    workspace: z.string().nullable(),
    branch: z.string().nullable(),
    worktree: z.boolean().describe('`workspace` is a worktree that Muster made, and has not removed'),
    armed: Armed.nullable().describe('What its handoff is to do'),
    readyForMerge: z.boolean(),
    handoff: Handoff.nullable().describe('What its latest handoff did'),
    pr: PullRequest.nullable(),
    preview: Preview.nullable(),
    browserUrl: z.string().nullable().describe('The page that its latest drive was last on'),
    browserStream: z.string().nullable().describe('The drive that is sending pictures of it'),
    usage: Usage.nullable(),
    budget: Budget.nullable(),
    autopilot: z.boolean(),
    rules: Rules.nullable().describe("The owner's and the project's together"),
    pane: PaneAddress.nullable(),
    openTurns: z.int().describe('Turns that are queued or in flight'),
    seq: z.int().describe('The number of the latest event'),
    createdAt: z.iso.datetime(),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: 'Session' });
export type Session = z.infer<typeof Session>;

export const Environment = z.record(
  z.string().regex(/^[A-Za-z_]\w{0,254}$/, 'a variable name has only letters, digits and underscores'),
  SystemText,
);

export const StartSession = z.strictObject({
  tool: Name.optional().describe("Default: the project's"),
  name: Name.optional(),
  repo: Repo.optional().describe('Work in a new worktree of this repository, in place of `dir`'),
  project: Name.optional().describe('Its repository, with its defaults'),
  machine: Name.optional().describe('The id or name of a machine'),
  labels: Labels.default({}).describe('Choose among the machines that have all of these'),
  dir: SystemText.min(1).optional().describe("Absolute, or under `~`. Default: the worker's first root"),
  mode: Mode.optional(),
  env: Environment.default({}),
  args: z.array(SystemText).max(200).default([]).describe('More arguments for the tool'),
  prompt: Prompt.optional().describe('Queued as the first turn'),
  relaunch: z
    .boolean()
    .default(false)
    .describe('Resume the conversation when the agent dies, at most 3 times in 10 minutes'),
  resumeAfterLimit: z.boolean().default(false).describe('Tell the agent to continue when a usage limit ends'),
  worktree: z.boolean().default(false).describe('Work in a new worktree of the repository that `dir` is in'),
  handoff: HandoffLevel.optional().describe("Any but `none` implies `worktree`. Default: the repository's"),
  followUp: z.boolean().optional().describe('Before handoff, have a child session queue follow-up work'),
  fixCi: z.boolean().optional().describe('Send red checks back to the agent, where a merge is armed'),
  queue: z.boolean().default(false).describe('Work through TODO_AGENTS.md, and then finish'),
  cloud: z
    .boolean()
    .default(false)
    .describe('Push an anchor commit, and adopt the branch that grows from it'),
  autopilot: z.boolean().default(false).describe("Answer the agent's questions after a countdown"),
  unattended: z.boolean().default(false).describe("Answer the agent's questions at once"),
  rules: Rules.optional(),
  budget: Budget.default({}),
  autoFinish: z.boolean().default(false).describe('Finish the session once its turns are over'),
});
export type StartSession = z.infer<typeof StartSession>;
export type StartSessionInput = z.input<typeof StartSession>;

export const StartedSession = Session.extend({
  turnId: z.string().nullable().describe('The turn that carries `prompt`'),
});
export type StartedSession = z.infer<typeof StartedSession>;

export const SessionQuery = z.strictObject({
  ended: z.stringbool().default(false).describe('Include ended sessions'),
  search: Line.optional().describe(
    'Text in its name, tool, machine or owner, or in the label, branch or repository of one that you may view',
  ),
  before: Line.optional().describe('The id of the last session on the page before'),
  limit: PageSize,
});
export type SessionQuery = z.infer<typeof SessionQuery>;

export const SessionWait = z.strictObject({ wait: WaitSeconds.optional() });
export type SessionWait = z.infer<typeof SessionWait>;

export const ScreenQuery = z.strictObject({
  history: z.coerce.number().int().min(0).max(2000).default(0).describe('Rows of scrollback to add'),
  ansi: z.stringbool().default(false).describe('Keep colours'),
});
export type ScreenQuery = z.infer<typeof ScreenQuery>;

export const Screen = z.object({ text: z.string(), title: z.string() }).meta({ id: 'Screen' });
export type Screen = z.infer<typeof Screen>;
