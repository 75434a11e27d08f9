import { z } from 'zod';
import { Mode } from '#protocol';
import { type ChannelName, channels } from './channels.js';
import { KeySequence } from './key-sequence.js';
import { Pattern, RowPattern } from './pattern.js';

const Count = z.int().nonnegative();

/** The live parts of a screen with a composer, where no reply can put its text. */
const Region = z.enum([
  'title',
  // The nearest row over the composer that starts in the first column, and so with a bullet or a spinner.
  'above',
  // The composer's rows; unless styled, only what was typed.
  'composer',
  // The rows under the composer, and the first of them.
  'footer',
  'footer-top',
]);
export type Region = z.infer<typeof Region>;

const Sign = RowPattern.extend({ region: Region });
export type Sign = z.infer<typeof Sign>;

const StatusRule = Sign.extend({
  name: z.string(),
  status: z.enum(['working', 'unknown', 'idle']),
});

const ComposerProfile = z.strictObject({
  /** The rows that bound the box. */
  top: Pattern,
  bottom: Pattern,
  /** What precedes the text on the first row. Any other marker, such as shell mode's, is not a composer. */
  marker: Pattern,
  /** The blank columns before the text on later rows. */
  indent: Count,
  /** The most rows that the tool draws under the box. */
  footerRows: Count,
  /** Shows, on the top or the first row, that the text has scrolled. The first row may then lack its marker. */
  scrolled: RowPattern,
  /** What a long paste collapses into. The group `count` holds the number, and is absent for none. */
  pastePlaceholder: z.strictObject({ pattern: Pattern, counts: z.enum(['newlines', 'characters']) }),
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
  /** The dialog's last row, which lists its keys. */
  hint: Pattern,
  /** True for a dialog that shows over the composer and takes no keys while a draft is there. */
  overComposer: z.boolean().optional(),
  /** The dialog's first row: the nearest match over the options. */
  top: RowPattern,
  /** Which of the text over the options is the title. A pattern takes it from the lowest row that matches. */
  title: z.union([z.enum(['first-row', 'after-first-row']), z.strictObject({ from: Pattern })]),
  /** Rows to pass over, such as a scroll indicator. */
  ignore: Pattern.optional(),
  /** The character that marks the highlighted option. */
  cursor: z.string().length(1),
  numbered: z.boolean(),
  /** Where an option's description is. With `none`, further rows continue its label. */
  detail: z.enum(['none', 'below', 'beside']),
});
export type DialogRule = z.infer<typeof DialogRule>;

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
  /** False when the values come from a description of the tool and were never tried on the program. */
  verified: z.boolean(),
  /** True for a scripted tool with no model behind it. */
  fake: z.boolean(),
  pane: z.strictObject({ columns: z.int().min(80), rows: z.int().min(24) }),
  /** How long the tool may take to draw a screen that a rule knows. */
  startupMs: z.int().positive(),
  channel: z.enum(Object.keys(channels) as ChannelName[]).nullable(),
  composer: ComposerProfile,
  /** Applied in order. */
  guards: z.array(Guard),
  /** Tried in order on a screen with a composer. With no match the screen is `unknown`. */
  status: z.array(StatusRule),
  dialogs: z.array(DialogRule),
  /** The tool's words for a usage limit. They count in the last block of an idle conversation, or in a menu. */
  limit: z.strictObject({ notice: RowPattern, menuOption: Pattern.optional() }).nullable(),
  /** Its first group is the tool's words for work in the background. */
  background: Sign.nullable(),
  conversation: z.strictObject({
    /** The bullets that open an echoed prompt and a reply. */
    prompt: Pattern,
    reply: Pattern,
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
