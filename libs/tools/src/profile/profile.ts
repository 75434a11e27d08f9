import { z } from 'zod';
import { Mode } from '#protocol';
import { type ChannelName, channels } from '../channels.js';
import { KeySequence } from './key-sequence.js';
import { Pattern, RowPattern } from './pattern.js';

const Count = z.int().nonnegative();

/** The live parts of a screen with a composer, where no reply can put its text. */
const Region = z.enum([
  'title',
  // The nearest row over the composer that starts in the first column, and so with a bullet or a spinner.
  'above',
  // The last few rows with text over the composer. Replies reach here, so a pattern must fix its column.
  'header',
  // The composer's rows; unless styled, only what was typed.
  'composer',
  // The rows under the composer, and the first of them.
  'footer',
  'footer-top',
  // Every row, for a window that is drawn over the rest. A reply can imitate one, so this must only give `unknown`.
  'screen',
]);
export type Region = z.infer<typeof Region>;

const Sign = RowPattern.extend({ region: Region });
export type Sign = z.infer<typeof Sign>;

const StatusRule = Sign.extend({
  name: z.string(),
  status: z.enum(['working', 'unknown', 'idle']),
  /** True for a weak sign, which counts only in a frame that comes without its title. */
  untitled: z.boolean().optional(),
});

const ComposerProfile = z.strictObject({
  /** The row over the box. Null when the box starts at its marker. */
  top: Pattern.nullable(),
  /** The row under the box. Null when the box ends with the last row that has text. */
  bottom: Pattern.nullable(),
  /** A bar that opens every row of the box, which then ends upwards where the bar does. It is cut from each row. */
  gutter: Pattern.optional(),
  /** How many of the box's last rows are not input. They count as footer. */
  labelRows: Count.optional(),
  /** A first row that shows a hint or a suggestion, where the tool does not draw those dim. */
  placeholders: z.array(RowPattern).optional(),
  /** What precedes the text on the first row. Any other marker, such as shell mode's, is not a composer. */
  marker: Pattern,
  /** The blank columns before the text on later rows. */
  indent: Count,
  /** The most rows that the tool draws under the box. */
  footerRows: Count,
  /** True when they may start in the first column, which otherwise means that a shell has prompted there. */
  footerAtEdge: z.boolean().optional(),
  /** Shows, on the top or the first row, that the text has scrolled. The first row may then lack its marker. */
  scrolled: RowPattern.optional(),
  /** For a tool that scrolls with no such sign: the height at which its box stops growing. */
  fullRows: z.int().positive().optional(),
  /**
   * What a long paste collapses into. The group `count` holds its size, and is absent for none. A tool that
   * measures some pastes in another way has the group `units`, for UTF-16 units, or `kilobytes`.
   */
  pastePlaceholder: z
    .strictObject({ pattern: Pattern, counts: z.enum(['newlines', 'lines', 'characters']) })
    .nullable(),
  /** A character that the tool may add to a paste or take out of it, and that therefore proves nothing. */
  rewrites: Pattern.optional(),
  submitEnterCount: z.int().positive(),
  /** The least gap between a paste and its Enter. */
  enterGapMs: Count,
  /** Empties a composer that holds text. On an empty one it may quit the tool. */
  clear: KeySequence,
});

/** Rewrites each part of a prompt that the tool would act on. In `replace`, `$&` is the matched text. */
const Guard = z.strictObject({ pattern: Pattern, replace: z.string() });

const DialogRule = z.strictObject({
  name: z.string(),
  /** The dialog's last row, which mostly lists its keys. */
  hint: Pattern,
  /** A row that must stand over the options, where the hint is common to several kinds of dialog. */
  heading: Pattern.optional(),
  /** The most rows over which it wraps. They are joined, so the pattern must then end in `$`. */
  hintRows: z.int().positive().optional(),
  /** The one option of a dialog that lists none and takes Enter, such as a review of answers. */
  onlyOption: z.string().min(1).optional(),
  /** True when that row is also the last row of the options. */
  endsInOptions: z.boolean().optional(),
  /** The sides of a box or a gutter, which are blanked. The dialog is the rows at the foot that have them. */
  sides: Pattern.optional(),
  /** True when the tool starts the dialog's text in the first column, where others have only bullets. */
  flush: z.boolean().optional(),
  /** True when paragraphs of text may follow numbered options. */
  notes: z.boolean().optional(),
  /** The rows between which each paragraph is one option, with its description under it. */
  paragraphs: z.strictObject({ after: Pattern, before: Pattern }).optional(),
  /** For options that share one row: its first group holds them, two or more spaces apart. */
  across: Pattern.optional(),
  /** True for a dialog that shows over the composer and takes no keys while a draft is there. */
  overComposer: z.boolean().optional(),
  /** The dialog's first row: the nearest match over the options. Without it, the first row with `sides`. */
  top: RowPattern.optional(),
  /** Which of the text over the options is the title. A pattern takes it from the lowest row that matches. */
  title: z.union([
    z.enum(['first-row', 'after-first-row', 'last-paragraph']),
    z.strictObject({ from: Pattern }),
  ]),
  /** The row that the tool draws over and under a command, to set it apart from the notes around it. */
  fence: Pattern.optional(),
  /** Rows to pass over, such as a scroll indicator. */
  ignore: Pattern.optional(),
  /** The character that marks the highlighted option. Null when only its background colour does. */
  cursor: z.string().length(1).nullable(),
  numbered: z.boolean(),
  /** Where an option's description is. With `none`, further rows continue its label. */
  detail: z.enum(['none', 'below', 'beside']),
});
export type DialogRule = z.infer<typeof DialogRule>;

/** The dialog that asks to run a shell command. Each pattern must start from text that the tool itself writes. */
const ShellDialog = z.strictObject({
  title: Pattern,
  /**
   * Meets the whole body. The group `command` holds the command as shown, or `tail` holds rows that end with it.
   * With neither, the command is what the dialog has fenced off.
   */
  body: Pattern,
  /** The labels of the options that run it once and that refuse it. */
  allow: Pattern,
  deny: Pattern,
});

const setting = {
  /** Whether its value is the text, a file that holds it, or a comma-separated list of folders. */
  takes: z.enum(['text', 'file', 'folders']),
  /** The path that the tool looks for in such a folder. Default: AGENTS.md. */
  file: z
    .string()
    .regex(/^(?:\.?[\w-][\w.-]*\/)*\.?[\w-][\w.-]*$/, 'must be a path inside the folder')
    .optional(),
  /** The user's flags with which the tool ignores it. */
  unless: z.array(z.string()).optional(),
};

/** The flag or variable that adds to a tool's instructions. What the user has put there is kept, ahead of ours. */
const PromptSetting = z.union([
  z.strictObject({ flag: z.string().min(1), ...setting }),
  z.strictObject({ env: z.string().regex(/^[A-Za-z_]\w*$/), ...setting }),
]);
export type PromptSetting = z.infer<typeof PromptSetting>;

/** The arguments that start a tool in a mode, and the variables where no flag can. */
const Launch = z.union([
  z.array(z.string()),
  z.strictObject({ args: z.array(z.string()).optional(), env: z.record(z.string(), z.string()).optional() }),
]);

const ModeProfile = z
  .strictObject({
    launch: z.partialRecord(Mode, Launch),
    /** The key that steps through `cycle`. */
    key: z.string().min(1),
    /** In press order. Its first entry is not a default. */
    cycle: z.array(Mode),
    /** The mode of the cycle for which the tool prints nothing, and which therefore reads `unknown`. */
    unmarked: Mode.nullable(),
    /** Names a caution to show beside the mode button. */
    noteId: z.string().nullable(),
    /** The mode that asks before it acts. */
    asking: Mode,
    /** The first that matches wins. */
    indicators: z.array(Sign.extend({ mode: Mode })),
  })
  .refine((mode) => mode.asking in mode.launch, { path: ['asking'], message: 'has no launch arguments' });

const Liveness = z.strictObject({
  probeCaptureLines: z.int().positive(),
  /** The tool's own furniture, in the last `aliveTailLines` rows with text. Null searches the whole frame. */
  alivePatterns: z.array(Pattern),
  aliveTailLines: z.int().positive().nullable(),
  /** Whole rows, of any length. */
  shellPromptPatterns: z.array(Pattern),
  /** The last character of a prompt that is shorter than `maxShellPromptLength`. */
  shellPromptEndings: z.array(z.string().min(1)),
  maxShellPromptLength: Count,
  /** Fixed strings and patterns that mean that the tool has died. */
  fatalPatterns: z.array(z.string().min(1)),
  fatalRegexPatterns: z.array(Pattern),
  unreadableIsExited: z.boolean(),
});

/** All that Muster knows about one tool, as plain data. */
export const Profile = z.strictObject({
  id: z.string().regex(/^[a-z][a-z0-9-]*$/),
  command: z.string().min(1),
  /** Passed at every launch. */
  args: z.array(z.string()),
  /** The variables by which the tool marks its child processes. No pane inherits them. */
  unsetEnv: z.array(z.string()),
  /** The program names of the tool's processes, by which it is found under a pane that a person started. */
  processNames: z.array(z.string().min(1)),
  /** The first arguments of a launch that continues a conversation, in which `{id}` stands for its id. */
  resume: z.strictObject({ args: z.array(z.string()) }).nullable(),
  /** How it takes Muster's system prompt. With `channel`, that takes more than one setting, and the channel sees to it. */
  systemPrompt: z.union([PromptSetting, z.literal('channel')]).nullish(),
  /** The flags by which a user names the model. */
  modelFlags: z.array(z.string().min(1)).optional(),
  /** The address of a conversation, in which `{id}` stands for its id. */
  sessionLink: z
    .string()
    .regex(/^https?:\/\/\S*\{id\}\S*$/, 'must be an http or https URL with {id} in it')
    .optional(),
  /** False when the values come from a description of the tool and were never tried on the program. */
  verified: z.boolean(),
  /** True for a scripted tool with no model behind it. */
  fake: z.boolean(),
  pane: z.strictObject({ columns: z.int().min(80), rows: z.int().min(24) }),
  /** How long the tool may take to draw a screen that a rule knows. */
  startupMs: z.int().positive(),
  /** How long its first composer must stay up, in a tool that draws one before it has finished starting. */
  settleMs: z.int().positive().optional(),
  channel: z.enum(Object.keys(channels) as ChannelName[]).nullable(),
  /** What its channel tells of usage, and so which caps can hold. With no channel, it is neither. */
  reports: z.strictObject({ tokens: z.boolean(), cost: z.boolean() }).default({ tokens: false, cost: false }),
  /** Empty files that the tool makes in its workspace by itself. They are no work to hand off or to keep. */
  leavings: z.array(z.string()).optional(),
  /** What the tool draws to the right of its conversation, which is cut off before any reading. */
  aside: z
    .strictObject({
      /** The characters of a scroll bar, at the right edge. */
      scrollBar: z.string().min(1).optional(),
      /** Matches in one of the last rows, from the column where a side panel starts. */
      panel: Pattern.optional(),
    })
    .optional(),
  composer: ComposerProfile,
  /** Applied in order. */
  guards: z.array(Guard),
  /** Tried in order on a screen with a composer. With no match the screen is `unknown`. */
  status: z.array(StatusRule),
  dialogs: z.array(DialogRule),
  shellDialog: ShellDialog.optional(),
  /** The label of an option that is a text field, and that Escape picks as it stands. */
  escapeOption: Pattern.optional(),
  /** The tool's words for a usage limit. They count in the last block of an idle conversation, or in a menu. */
  limit: z.strictObject({ notice: RowPattern, menuOption: Pattern.optional() }).nullable(),
  /** Its first group is the tool's words for work in the background. */
  background: Sign.nullable(),
  conversation: z.strictObject({
    /** The bullets that open an echoed prompt and a reply. */
    prompt: Pattern,
    reply: Pattern,
    /** The furthest column in which a bullet stands, when that is not the first. */
    margin: Count.optional(),
    /** True for a tool with no bullets. The two patterns then match every row of a prompt or a reply. */
    everyRow: z.boolean().optional(),
    /** What the tool adds to the end of a row, such as the time. */
    suffix: Pattern.optional(),
    /** A row of the welcome text, which has no bullet and is no reply. */
    banner: Pattern.optional(),
    /** A row that the tool adds to the conversation and that is no part of a reply. */
    furniture: RowPattern.optional(),
  }),
  /** Every key that a person may send, by its tmux name. A chord starts with the leader. */
  navigation: z.strictObject({ keys: z.array(z.string().min(1)), leaderKey: z.string().min(1).nullable() }),
  /** Stops a running turn. */
  interrupt: KeySequence,
  liveness: Liveness,
  exit: z.strictObject({ keys: KeySequence, exitWaitMs: Count }),
  mode: ModeProfile.nullable(),
});
export type Profile = z.infer<typeof Profile>;
