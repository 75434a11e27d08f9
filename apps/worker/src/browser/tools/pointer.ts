import type { Dom, PageNode } from '../dom.js';
import { Fault } from '../fault.js';
import { guardGesture } from '../guards/activation.js';
import type { Point } from '../page-api.js';
import { poll } from '../timing.js';
import type { StepContext } from './context.js';

const DRAG_MOVES = 5;

/** One point, as the element's own frame has it and as the window does. */
interface Spot {
  node: PageNode;
  local: Point;
  window: Point;
}

async function spotOn(dom: Dom, node: PageNode): Promise<Spot | string> {
  const local = await dom.call(node.frame, 'aim', node);
  let point = local;
  for (let { frame } = node; frame.parent && typeof point !== 'string'; frame = frame.parent) {
    point = await dom.call(frame.parent, 'through', await dom.ownerOf(frame), point);
  }
  return typeof point === 'string' ? point : { node, local: local as Point, window: point };
}

/** Brings the pointer onto the element, once that is uncovered and holds still under it. */
export async function reach(context: StepContext, node: PageNode, steps = 1): Promise<Spot> {
  const { dom, page, signal, patienceMs } = context;
  const top = await dom.top();
  const attempt = async (): Promise<Spot | string> => {
    let spot = await spotOn(dom, node);
    if (typeof spot === 'string') {
      await dom.call(node.frame, 'reveal', node);
      // What covers it may be the Stop button.
      if (spot.includes('<muster-hud>')) await dom.call(top, 'moveHudFrom');
      spot = await spotOn(dom, node);
    }
    if (typeof spot === 'string') return spot;
    await dom.call(top, 'moveHudFrom', spot.window);
    signal.throwIfAborted();
    await page.mouse.move(spot.window.x, spot.window.y, { steps });
    const again = await spotOn(dom, node);
    if (typeof again === 'string') return again;
    return Math.hypot(again.window.x - spot.window.x, again.window.y - spot.window.y) < 2
      ? spot
      : 'it keeps moving';
  };
  const spot = await poll({ ms: patienceMs / 3, signal }, attempt, (seen) => typeof seen !== 'string');
  if (typeof spot === 'string') throw new Fault('action_failed', `The pointer cannot reach it: ${spot}.`);
  return spot;
}

/** Judges what is under the pointer now, and presses on that or on nothing. */
async function pressDown(context: StepContext, { node, local }: Spot, clickCount: number): Promise<void> {
  const { dom, page, signal } = context;
  const [under = node] = await dom.nodes(node.frame, 'at', local);
  await guardGesture(context, clickCount === 1 ? node : under, 'pointer', local);
  await dom.call(node.frame, 'arm', under);
  signal.throwIfAborted();
  await page.mouse.down({ clickCount });
  if (!(await dom.call(node.frame, 'disarm').catch(() => false))) return;
  await page.mouse.up({ clickCount });
  throw new Fault('action_failed', 'Something else came under the pointer, so the press was held back.');
}

export async function click(context: StepContext, node: PageNode, times = 1): Promise<void> {
  const spot = await reach(context, node);
  // The first click of two may put a different control under the second.
  for (let clickCount = 1; clickCount <= times; clickCount++) {
    await pressDown(context, spot, clickCount);
    await context.page.mouse.up({ clickCount });
  }
}

export async function drag(context: StepContext, from: PageNode, to: PageNode): Promise<void> {
  const { mouse } = context.page;
  await guardGesture(context, to, 'pointer');
  const start = await reach(context, from);
  await pressDown(context, start, 1);
  try {
    const end = await reach(context, to, DRAG_MOVES);
    // A drop zone often says what it does only once something is held over it.
    await guardGesture(context, to, 'pointer', end.local);
    context.signal.throwIfAborted();
  } catch (error) {
    // Letting go outside the window neither drops nor clicks.
    await mouse.move(-1, -1);
    throw error;
  } finally {
    await mouse.up();
  }
}
