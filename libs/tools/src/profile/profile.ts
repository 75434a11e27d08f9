import { z } from 'zod';
import { type ChannelName, channels } from '../channels.js';
import { ComposerProfile, Guard } from './composer.js';
import { DialogRule, ShellDialog } from './dialog.js';
import { KeySequence } from './key-sequence.js';
import { Liveness } from './liveness.js';
import { ModeProfile } from './mode.js';
import { Pattern, RowPattern } from './pattern.js';
import { PromptSetting } from './prompt-setting.js';
import { Sign, StatusRule } from './sign.js';

const Conversation = z.strictObject({
  prompt: Pattern.describe('The bullet that opens an echoed prompt'),
  reply: Pattern.describe('The bullet that opens a reply'),
  margin: z
    .int()
    .min(0)
    .optional()
    .describe('The furthest column in which a bullet stands, when that is not the first'),
  everyRow: z
    .boolean()
    .optional()
    .describe(
      'True for a tool with no bullets. The two patterns then match every row of a prompt or a reply',
    ),
  suffix: Pattern.optional().describe('What the tool adds to the end of a row, such as the time'),
  banner: Pattern.optional().describe('A row of the welcome text, which has no bullet and is no reply'),
  furniture: RowPattern.optional().describe(
    'A row that the tool adds to the conversation and that is no part of a reply',
  ),
});

/** All that Muster knows about one tool, as plain data. */
export const Profile = z.strictObject({
  id: z
    .string()
    .regex(/^[a-z][a-z0-9-]*$/)
    .describe("The tool's name in `--tool`. A file takes it from its own name"),
  command: z.string().min(1).describe('The program, as a path or a name on the PATH'),
  args: z.array(z.string()).describe('Passed at every launch'),
  unsetEnv: z
    .array(z.string())
    .describe('The variables by which the tool marks its child processes. No pane inherits them'),
  processNames: z
    .array(z.string().min(1))
    .describe("The names of the tool's processes, by which it is found in an adopted pane"),
  resume: z
    .strictObject({
      args: z
        .array(z.string())
        .describe("The first arguments of that launch. `{id}` stands for the conversation's id"),
    })
    .nullable()
    .describe('How to continue a conversation. Null when it cannot'),
  systemPrompt: z
    .union([PromptSetting, z.literal('channel')])
    .nullish()
    .describe("How it takes Muster's system prompt. With `channel`, its channel sees to that"),
  modelFlags: z.array(z.string().min(1)).optional().describe('The flags by which a user names the model'),
  sessionLink: z
    .string()
    .regex(/^https?:\/\/\S*\{id\}\S*$/, 'must be an http or https URL with {id} in it')
    .optional()
    .describe('The address of a conversation, in which `{id}` stands for its id'),
  verified: z
    .boolean()
    .describe('False when the values were never tried on the program. It changes no behaviour'),
  fake: z
    .boolean()
    .describe('True for a scripted tool with no model behind it, whose work is not handed off'),
  pane: z
    .strictObject({
      columns: z.int().min(80).describe('Its width'),
      rows: z.int().min(24).describe('Its height'),
    })
    .describe("The size of the tool's pane"),
  startupMs: z.int().min(1).describe('How long the tool may take to draw a screen that a rule knows'),
  settleMs: z
    .int()
    .min(1)
    .optional()
    .describe(
      'How long its first composer must stay up, in a tool that draws one before it has finished starting',
    ),
  channel: z
    .enum(Object.keys(channels) as ChannelName[])
    .nullable()
    .describe("The adapter that reads the tool's own events. With null, replies come from the screen"),
  reports: z
    .strictObject({
      tokens: z.boolean().describe('True when `--max-tokens` can hold'),
      cost: z.boolean().describe('True when `--max-cost` can hold'),
    })
    .default({ tokens: false, cost: false })
    .describe('What its channel tells of usage. With no channel, it is neither'),
  leavings: z
    .array(z.string())
    .optional()
    .describe(
      'Empty files that the tool makes in its workspace by itself. They are no work to hand off or to keep',
    ),
  aside: z
    .strictObject({
      scrollBar: z.string().min(1).optional().describe('The characters of a scroll bar, at the right edge'),
      panel: Pattern.optional().describe(
        'Matches in one of the last rows, from the column where a side panel starts',
      ),
    })
    .optional()
    .describe('What the tool draws to the right of its conversation, which is cut off before any reading'),
  composer: ComposerProfile.describe('The box in which a prompt is typed'),
  guards: z
    .array(Guard)
    .describe('Rewrites that keep a prompt from being taken for a command, applied in order'),
  status: z
    .array(StatusRule)
    .describe('Tried in order on a screen with a composer. With no match the screen is `unknown`'),
  dialogs: z.array(DialogRule).describe('The dialogs that become choices, tried in order'),
  shellDialog: ShellDialog.optional().describe(
    'The dialog that asks to run a shell command. Allow and deny rules need it',
  ),
  escapeOption: Pattern.optional().describe(
    'The label of an option that is a text field, and that Escape picks as it stands',
  ),
  limit: z
    .strictObject({
      notice: RowPattern.describe('Its words, which count in the last block of an idle conversation'),
      menuOption: Pattern.optional().describe('An option that marks a dialog as a menu about the limit'),
    })
    .nullable()
    .describe('How the tool shows a usage limit. Null when that is not known'),
  background: Sign.nullable().describe(
    "Shows work in the background. Its first group is the tool's words for that",
  ),
  conversation: Conversation.describe(
    'How prompts and replies are drawn, for a reply that is read from the screen',
  ),
  navigation: z
    .strictObject({
      keys: z.array(z.string().min(1)).describe('Every key that a person may send, by its tmux name'),
      leaderKey: z.string().min(1).nullable().describe('The first key of a chord. Null when it has none'),
    })
    .describe('The keys of `muster keys` and of the dashboard'),
  interrupt: KeySequence.describe('Stops a running turn'),
  liveness: Liveness.describe(
    'Tells from a screen that the tool has exited, where its process cannot be seen',
  ),
  exit: z
    .strictObject({
      keys: KeySequence.describe('Sent only to an idle pane with an empty composer'),
      exitWaitMs: z.int().min(0).describe('How long it may take to quit before it is ended by a signal'),
    })
    .describe('How to make the tool quit'),
  mode: ModeProfile.nullable().describe('Its permission modes. Null when it has none'),
});
export type Profile = z.infer<typeof Profile>;
