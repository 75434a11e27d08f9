import { INSPECTOR_BINDING, SOURCE_ATTRIBUTE, type Inspector, type InspectorMessage } from '../page-api.js';
import { activated, wording } from './activation.js';
import { detailsOf, factsOf, fieldOf, isPassword } from './facts.js';
import * as handling from './handling.js';
import { Hud } from './hud.js';
import { swallowPresses } from './presses.js';
import { byText, elementAt, everyElement, focusedElement, isControl, isVisible, textOf } from './tree.js';

const LANDMARKS = 'h1, h2, h3, dialog, [role=dialog], [role=alert], [role=status], [data-testid]';

const world = globalThis as unknown as {
  inspector?: Inspector<Element>;
  [INSPECTOR_BINDING]?: (message: string) => void;
};

function tell(message: InspectorMessage): void {
  world[INSPECTOR_BINDING]?.(JSON.stringify(message));
}

export function start(origins: string[]): void {
  if (world.inspector || !origins.includes(origin)) return;
  const life = new AbortController();
  const { signal } = life;
  const hud = window === top ? new Hud(() => tell({ kind: 'stop' }), signal) : undefined;
  const visible = (test: (element: Element) => boolean): Element[] =>
    everyElement().filter((each) => test(each) && isVisible(each));

  let changedAt = performance.now();
  const observer = new MutationObserver((changes) => {
    const isOurs = (node: Node): boolean => node instanceof Element && !!hud?.holds(node);
    const isHud = ({ target, addedNodes, removedNodes }: MutationRecord): boolean =>
      [target, ...addedNodes, ...removedNodes].some(isOurs);
    if (!changes.every(isHud)) changedAt = performance.now();
    hud?.restore();
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

  let expected: Element | undefined;
  let hasMissed = false;
  swallowPresses((press) => {
    hasMissed = !!expected && !press.composedPath().includes(expected);
    expected = undefined;
    return hasMissed;
  }, signal);

  // Told at once, since the page may log the value and leave before anyone asks.
  const onInput = (event: Event): void => {
    const [field] = event.composedPath();
    if (isPassword(field)) tell({ kind: 'password', value: field.value });
  };
  addEventListener('input', onInput, { capture: true, signal });
  addEventListener('DOMContentLoaded', () => hud && tell({ kind: 'ready' }), { signal });

  world.inspector = {
    ...handling,
    activated,
    wording,
    byText,
    text: () => (document.body ? textOf(document.body) : ''),
    survey: () => ({
      title: document.title,
      hasSource: everyElement().some((each) => each.hasAttribute(SOURCE_ATTRIBUTE)),
      passwords: everyElement().flatMap((each) => (isPassword(each) && each.value) || []),
    }),
    quietFor: () => (document.readyState === 'complete' ? performance.now() - changedAt : null),
    landmarks: () => visible((each) => each.matches(LANDMARKS) || isControl(each)),
    byTestId: (id) => visible((each) => each.getAttribute('data-testid') === id),
    byAccessKey: (key) =>
      everyElement().filter((each) => each.getAttribute('accesskey')?.toLowerCase() === key),
    focused: () => [focusedElement() ?? []].flat(),
    at: (point) => [elementAt(point) ?? []].flat(),
    facts: (element) => (element.isConnected && !hud?.holds(element) ? factsOf(element) : null),
    details: detailsOf,
    blur: (element) => (fieldOf(element) as HTMLElement).blur(),
    arm(element) {
      expected = element;
      hasMissed = false;
    },
    disarm() {
      expected = undefined;
      return hasMissed;
    },
    showHud: (view) => hud?.show(view),
    moveHudFrom: (point) => hud?.moveFrom(point),
    leave() {
      observer.disconnect();
      life.abort();
      delete world.inspector;
    },
  };
}
