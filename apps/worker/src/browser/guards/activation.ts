import type { Dom, PageNode } from '../dom.js';
import { Fault } from '../fault.js';
import type { Gesture, Point } from '../page-api.js';
import type { StepContext } from '../tools/context.js';
import { dangerIn } from './danger.js';
import { blocked, isAllowed } from './origins.js';

/** The usual way to make a link into a button. It runs nothing. */
const IDLE_SCRIPT = /^javascript:\s*(void\s*\(?\s*0\s*\)?)?\s*;?$/i;

/** Throws unless the gesture may be made on the element as it is now. */
export async function guardGesture(
  { dom, request, secrets, isConfirmed }: StepContext,
  node: PageNode,
  gesture: Gesture,
  at?: Point,
): Promise<void> {
  for (const each of await dom.nodes(node.frame, 'activated', node, gesture, at)) {
    const { texts, address, isFrame } = await dom.call(each.frame, 'wording', each);
    const { name } = await dom.accessible(each);
    if (isFrame) throw new Fault('action_failed', 'That is a frame. Name the control inside it.');
    const word = isConfirmed ? undefined : dangerIn([name, ...texts], request.dangerWords);
    if (word) {
      throw new Fault(
        'destructive_blocked',
        `"${secrets.excerpt(name || texts[0]!, 100)}" looks destructive (${word}), so it was left alone. Only a saved plan that a person launches may use it.`,
      );
    }
    if (address && !IDLE_SCRIPT.test(address) && !isAllowed(address, request.origins)) {
      throw blocked(address, request.origins);
    }
  }
}

/** The element that a key would go to, in whichever frame. */
async function focusedNode(dom: Dom): Promise<PageNode | undefined> {
  const frames = await dom.frames();
  let [node] = await dom.nodes(frames[0]!, 'focused');
  while (node) {
    const frameId = await dom.frameIn(node);
    const inner = frames.find(({ id }) => id === frameId && id !== node!.frame.id);
    if (!inner) break;
    [node] = await dom.nodes(inner, 'focused');
  }
  return node;
}

/** Throws unless the key may be pressed where the focus is now. Every part of `a+b` is pressed. */
export async function guardKey(context: StepContext, key: string): Promise<void> {
  const { dom } = context;
  const parts = key.split('+');
  if (parts.some((part) => part.startsWith('Alt'))) {
    const letter = parts
      .at(-1)!
      .replace(/^(Key|Digit)/, '')
      .toLowerCase();
    for (const frame of await dom.frames()) {
      for (const node of await dom.nodes(frame, 'byAccessKey', letter))
        await guardGesture(context, node, 'pointer');
    }
  }
  const isEnter = parts.some((part) => /^(Enter|NumpadEnter|\r|\n)$/.test(part));
  if (!isEnter && !parts.some((part) => /^(Space| )$/.test(part))) return;
  if (parts.slice(0, -1).some((part) => !/^(Shift|Control|Alt|Meta)/.test(part))) {
    // The earlier key could move the focus to a control that nobody has judged.
    throw new Fault('invalid_args', 'Enter and Space go last, and only after Shift, Control, Alt or Meta.');
  }
  const node = await focusedNode(dom);
  if (!node) return;
  await guardGesture(context, node, isEnter ? 'enter' : 'space');
  if (isEnter && parts.length > 1 && (await dom.call(node.frame, 'wording', node)).address) {
    throw new Fault(
      'url_blocked',
      'That would open the link where the drive cannot follow. Press Enter alone.',
    );
  }
}
