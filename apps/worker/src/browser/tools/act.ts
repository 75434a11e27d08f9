import type { BrowserAction, BrowserArgs, ElementTarget } from '#protocol';
import type { Found } from '../elements.js';
import { Fault } from '../fault.js';
import { guardGesture, guardKey } from '../guards/activation.js';
import { poll } from '../timing.js';
import type { StepContext } from './context.js';
import { click, drag, reach } from './pointer.js';

const CHECKED_MS = 1000;

type Args = BrowserArgs<'browser.act'>;
type Action = (context: StepContext, found: Found, args: Args) => Promise<unknown>;

const WORKS_WHILE_DISABLED: BrowserAction[] = ['hover', 'blur', 'scrollIntoView'];

/** Waits for the one element. Only this is ever tried again; the action is not. */
export async function awaitElement(
  context: StepContext,
  target: ElementTarget,
  isUsed = false,
): Promise<Found> {
  const { elements, patienceMs, signal } = context;
  const look = async (): Promise<Found | Fault> => {
    const found = await elements.one(target).catch((error: unknown) => {
      if (error instanceof Fault) throw error;
      return new Fault('not_found', 'The page kept changing while it was read.');
    });
    if (found instanceof Fault || !isUsed || !found.isDisabled) return found;
    return new Fault('action_failed', `The ${elements.label(found)} is disabled.`);
  };
  const isFinal = (seen: Found | Fault): boolean => !(seen instanceof Fault) || seen.code === 'ambiguous';
  const found = await poll({ ms: patienceMs / 3, signal }, look, isFinal);
  if (found instanceof Fault) throw found;
  return found;
}

function failIf(reason: string | null | false): void {
  if (reason) throw new Fault('action_failed', `That cannot be done: ${reason}.`);
}

async function focus({ dom }: StepContext, { node }: Found, caret?: 'all' | 'end'): Promise<void> {
  failIf(!(await dom.call(node.frame, 'focus', node, caret)) && 'it does not take the focus');
}

async function fill(context: StepContext, found: Found, value: string): Promise<void> {
  const { dom, page, signal } = context;
  const { node } = found;
  failIf(!found.isEditable && 'it is no field that can be written in');
  await focus(context, found, 'all');
  const isPicked = await dom.call(node.frame, 'isPicked', node);
  signal.throwIfAborted();
  if (isPicked) failIf(await dom.call(node.frame, 'setValue', node, value));
  else if (value === '') await page.keyboard.press('Delete');
  // Chromium takes a lone newline in a one-line field as Enter.
  else await page.keyboard.insertText(found.tag === 'input' ? value.replace(/[\r\n]+/g, ' ') : value);
}

async function setChecked(context: StepContext, { node, checked }: Found, wanted: boolean): Promise<void> {
  failIf(checked === undefined && 'it is no checkbox, radio button or switch');
  if (checked === wanted) return;
  await click(context, node);
  // One that has left the page on being clicked cannot be said to have refused.
  const look = (): Promise<boolean> =>
    context.dom.call(node.frame, 'facts', node).then(
      (facts) => !facts || facts.checked === wanted,
      () => true,
    );
  const hasChanged = await poll({ ms: CHECKED_MS, signal: context.signal }, look, Boolean);
  if (!hasChanged) throw new Fault('action_failed', 'It was clicked, and stayed as it was.');
}

const ACTIONS: Record<BrowserAction, Action> = {
  click: (context, { node }) => click(context, node),
  dblclick: (context, { node }) => click(context, node, 2),
  hover: (context, { node }) => reach(context, node),
  focus: (context, found) => focus(context, found),
  blur: ({ dom }, { node }) => dom.call(node.frame, 'blur', node),
  scrollIntoView: ({ dom }, { node }) => dom.call(node.frame, 'reveal', node),
  fill: (context, found, { value }) => fill(context, found, value!),
  clear: (context, found) => fill(context, found, ''),
  check: (context, found) => setChecked(context, found, true),
  uncheck: (context, found) => setChecked(context, found, false),
  select: async ({ dom }, { node }, { value }) => failIf(await dom.call(node.frame, 'select', node, value!)),
  drag: async (context, { node }, { to }) => drag(context, node, (await awaitElement(context, to!)).node),

  async type(context, found, { value }) {
    await focus(context, found, 'end');
    for (const character of value!.replaceAll('\r\n', '\n')) {
      await guardKey(context, character);
      context.signal.throwIfAborted();
      await context.page.keyboard.type(character);
    }
  },

  async press(context, { node }, { key }) {
    // An element that takes no focus, such as a dialog, leaves the key to whatever has it.
    await context.dom.call(node.frame, 'focus', node);
    await guardKey(context, key!);
    context.signal.throwIfAborted();
    await context.page.keyboard.press(key!).catch(async (error: unknown) => {
      if (!String(error).includes('Unknown key')) throw error;
      // The keys before the unknown one are still down.
      await Promise.allSettled(key!.split('+').map((part) => context.page.keyboard.up(part)));
      throw new Fault('invalid_args', `${key} is no key. Try Enter, Escape, ArrowDown or Control+a.`);
    });
  },

  async submit(context, { node }) {
    await guardGesture(context, node, 'submit');
    context.signal.throwIfAborted();
    failIf(await context.dom.call(node.frame, 'submit', node));
  },
};

export async function act(context: StepContext, args: Args): Promise<object> {
  const { elements, incidents, navigation, secrets, sightings, page, signal } = context;
  const found = await awaitElement(context, args.target, !WORKS_WHILE_DISABLED.includes(args.action));
  if (found.isPassword && args.value) secrets.addPassword(args.value);
  if (found.isControl && found.testId) sightings.see((await context.dom.top()).url, 'testid');
  signal.throwIfAborted();
  navigation.actedAt = page.url();
  await incidents.during(context.isConfirmed, async () => {
    await ACTIONS[args.action](context, found, args);
    await navigation.settle(signal);
  });
  const url = await context.dom.top().then(
    () => page.url(),
    () => undefined,
  );
  return { action: args.action, on: elements.label(found), source: found.source, url };
}
