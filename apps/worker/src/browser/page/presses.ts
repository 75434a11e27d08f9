const PRESS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick'];

/** Keeps from the page each real press, with all its later events, for which `takes` is true. */
export function swallowPresses(takes: (press: PointerEvent) => boolean, signal: AbortSignal): void {
  let isTaken = false;
  const listener = (event: Event): void => {
    // A click without a count comes from the keyboard.
    if (!event.isTrusted || (event.type === 'click' && (event as MouseEvent).detail === 0)) return;
    if (event.type === 'pointerdown') isTaken = takes(event as PointerEvent);
    if (!isTaken) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of PRESS) addEventListener(type, listener, { capture: true, signal });
}
