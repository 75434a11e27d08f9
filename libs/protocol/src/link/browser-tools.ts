import { z } from 'zod';
import { HudState } from './drive-spec.js';

const Words = z.string().min(1).max(2000);
const Nth = z.int().min(0).optional().describe('Which of several matches, from 0');

export const ElementTarget = z
  .union([
    z.strictObject({
      ref: Words.describe('From browser.snapshot or browser.query. It lasts until the page loads again'),
      nth: Nth,
    }),
    z.strictObject({
      role: z
        .string()
        .regex(/^[a-z]{1,40}$/)
        .describe('An ARIA role: button, link, textbox, checkbox, combobox, heading...'),
      name: Words.optional().describe('Its accessible name. A whole match wins over a part'),
      nth: Nth,
    }),
    z.strictObject({ text: Words.describe('Text that it shows. A whole match wins over a part'), nth: Nth }),
    z.strictObject({ testId: Words.describe('Its data-testid'), nth: Nth }),
  ])
  .describe('One element: {ref}, {role, name?}, {text} or {testId}');
export type ElementTarget = z.infer<typeof ElementTarget>;

const TEXT_TESTS = { contains: Words.optional(), equals: z.string().max(2000).optional() };
const hasTextTest = (test: { contains?: string; equals?: string }): boolean =>
  test.contains !== undefined || test.equals !== undefined;

const StorePath = z.string().max(500).optional().describe('A dotted path into the store: items.0.price');

const LEAVES = {
  element: z
    .strictObject({
      target: ElementTarget,
      is: z.enum(['visible', 'hidden', 'enabled', 'disabled', 'checked', 'unchecked', 'focused']).optional(),
      count: z.int().min(0).optional().describe('Exactly this many visible matches'),
      value: z.string().max(2000).optional().describe("A field's value. Never that of a password"),
    })
    .describe('An element is visible, or is as described. "hidden" also holds when there is none'),
  text: z
    .strictObject({ target: ElementTarget.optional(), ...TEXT_TESTS })
    .refine(hasTextTest, 'give contains or equals')
    .describe('The visible text of the page or of one element. Case counts; runs of white space are one'),
  route: z
    .strictObject(TEXT_TESTS)
    .refine(hasTextTest, 'give contains or equals')
    .describe("The page's path, query and fragment: /cart?step=2"),
  net: z
    .strictObject({
      url: Words.optional().describe('Part of the address'),
      method: Words.optional(),
      status: z.int().optional(),
      failed: z.boolean().optional().describe('No answer, or a status from 400'),
      count: z.int().min(0).optional().describe('Exactly this many. Otherwise at least one'),
    })
    .describe('A request like this has been answered, or has failed, during the drive'),
  console: z
    .strictObject({
      level: z.enum(['debug', 'log', 'info', 'warning', 'error']).optional(),
      contains: Words.optional(),
    })
    .describe('A line like this has been logged during the drive. Uncaught exceptions are errors'),
  state: z
    .strictObject({
      store: Words,
      path: StorePath,
      equals: z.unknown().optional().describe('Any JSON value'),
      contains: Words.optional().describe('Part of the value as text'),
    })
    .describe('A value in a store that the app has registered. With no test, that there is one'),
  signal: z
    .strictObject({
      name: Words,
      count: z.int().min(0).optional().describe('Exactly this many. Otherwise at least one'),
    })
    .describe('The app has sent this signal during the drive'),
  settled: z
    .strictObject({ quietMs: z.int().min(50).max(10_000).optional().describe('300 unless given') })
    .describe('The page has loaded, no request is open, and nothing has changed for quietMs'),
};

export type PredicateLeaves = { [Kind in keyof typeof LEAVES]: z.infer<(typeof LEAVES)[Kind]> };
export type Predicate =
  | { [Kind in keyof PredicateLeaves]: Pick<PredicateLeaves, Kind> }[keyof PredicateLeaves]
  | { allOf: Predicate[] }
  | { anyOf: Predicate[] }
  | { not: Predicate };

export const Predicate: z.ZodType<Predicate> = z
  .lazy(() =>
    z.union([
      z.strictObject({ element: LEAVES.element }),
      z.strictObject({ text: LEAVES.text }),
      z.strictObject({ route: LEAVES.route }),
      z.strictObject({ net: LEAVES.net }),
      z.strictObject({ console: LEAVES.console }),
      z.strictObject({ state: LEAVES.state }),
      z.strictObject({ signal: LEAVES.signal }),
      z.strictObject({ settled: LEAVES.settled }),
      z.strictObject({ allOf: z.array(Predicate).min(1).max(20) }),
      z.strictObject({ anyOf: z.array(Predicate).min(1).max(20) }),
      z.strictObject({ not: Predicate }),
    ]),
  )
  .describe('An object with one key, such as {"text": {"contains": "Total: 3"}} or {"not": {...}}');

export const BrowserAction = z.enum([
  'click',
  'dblclick',
  'hover',
  'focus',
  'blur',
  'fill',
  'type',
  'clear',
  'select',
  'check',
  'uncheck',
  'submit',
  'press',
  'scrollIntoView',
  'drag',
]);
export type BrowserAction = z.infer<typeof BrowserAction>;

const NEEDS: Partial<Record<BrowserAction, 'value' | 'key' | 'to'>> = {
  fill: 'value',
  type: 'value',
  select: 'value',
  press: 'key',
  drag: 'to',
};

const Timeout = z.int().min(0).max(60_000).optional();
const Limit = z.int().min(1).max(200).optional().describe('The latest so many. 50 unless given');

export const BROWSER_TOOLS = {
  'browser.navigate': {
    description: "Open an address. Only the app's own origins and the worker's allow-list can be opened.",
    args: z.strictObject({ url: Words.describe('Absolute, or relative to the page') }),
  },
  'browser.refresh': { description: 'Load the page again.', args: z.strictObject({}) },
  'browser.snapshot': {
    description:
      "Read the page: its address, title, visible text, and its controls, each with a ref to act on. Start here, and look again after the page's content changes.",
    args: z.strictObject({}),
  },
  'browser.query': {
    description: 'List the visible elements that match a role, a text or a test id, each with a ref.',
    args: z.strictObject({ target: ElementTarget }),
  },
  'browser.inspect': {
    description:
      'Describe one element: its role, name, text, attributes, box, and the file:line that made it.',
    args: z.strictObject({ target: ElementTarget }),
  },
  'browser.act': {
    description:
      'Do one thing to one element, once. A control that looks destructive (delete, pay, sign out...) is refused as destructive_blocked, and no argument changes that.',
    args: z
      .strictObject({
        action: BrowserAction.describe('fill replaces the value; type adds to it key by key'),
        target: ElementTarget,
        value: z
          .string()
          .max(10_000)
          .optional()
          .describe("For fill and type, the text. For select, an option's value or label"),
        key: z.string().min(1).max(50).optional().describe('For press: Enter, Escape, ArrowDown, Control+a'),
        to: ElementTarget.optional().describe('For drag, where to drop it'),
      })
      .superRefine((args, context) => {
        const needed = NEEDS[args.action];
        if (needed && args[needed] === undefined) context.addIssue(`${args.action} needs ${needed}`);
      }),
  },
  'browser.wait_for': {
    description: 'Wait until something is true of the page. This is no check: the verdict does not count it.',
    args: z.strictObject({ that: Predicate, timeoutMs: Timeout.describe('10000 unless given') }),
  },
  'browser.assert': {
    description:
      'Check that something is true of the page, trying again for a short while. The verdict rests on these: one that fails makes it "no", and "yes" needs one that held.',
    args: z.strictObject({ that: Predicate, timeoutMs: Timeout.describe('2000 unless given') }),
  },
  'browser.network': {
    description: "List the page's requests with their method, address and status. No headers or bodies.",
    args: z.strictObject({ url: LEAVES.net.shape.url, failed: LEAVES.net.shape.failed, limit: Limit }),
  },
  'browser.console': {
    description: "List the page's console lines and uncaught exceptions.",
    args: LEAVES.console.extend({ limit: Limit }),
  },
  'browser.state': {
    description: 'Read the stores that the app has registered, and the signals that it has sent.',
    args: z.strictObject({ store: Words.optional().describe('All of them unless given'), path: StorePath }),
  },
  'browser.screenshot': {
    description: 'Take a JPEG of the visible page. Only in a drive that has record on.',
    args: z.strictObject({}),
  },
  'browser.hud': {
    description: 'Show or hide the overlay with the goal and the Stop button, or remove it until a reload.',
    args: z.strictObject({ state: HudState }),
  },
} satisfies Record<string, { description: string; args: z.ZodObject }>;

export type BrowserTool = keyof typeof BROWSER_TOOLS;
export type BrowserArgs<Tool extends BrowserTool> = z.infer<(typeof BROWSER_TOOLS)[Tool]['args']>;
