// Walking the document as it is rendered, through open shadow roots.
import type { Point } from '../page-api.js';

const ROLES =
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem textbox searchbox combobox slider spinbutton';

const CONTROLS = [
  'a[href], area[href], button, input:not([type=hidden]), select, textarea, summary, [onclick]',
  '[draggable=true], [contenteditable]:not([contenteditable=false])',
  ...ROLES.split(' ').map((role) => `[role~=${role}]`),
].join();

export function everyElement(root: ParentNode = document): Element[] {
  return [...root.querySelectorAll('*')].flatMap((element) =>
    element.shadowRoot ? [element, ...everyElement(element.shadowRoot)] : element,
  );
}

function parentOf(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/** The element, then all that enclose it. */
export function lineage(element: Element | null): Element[] {
  return element ? [element, ...lineage(parentOf(element))] : [];
}

export function elementAt({ x, y }: Point): Element | null {
  let element = document.elementFromPoint(x, y);
  for (;;) {
    const inner = element?.shadowRoot?.elementFromPoint(x, y);
    if (!inner || inner === element) return element;
    element = inner;
  }
}

export function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export function isVisible(element: Element): boolean {
  if (getComputedStyle(element).display === 'contents') {
    const parent = parentOf(element);
    return parent !== null && isVisible(parent);
  }
  const { width, height } = element.getBoundingClientRect();
  return element.checkVisibility({ visibilityProperty: true }) && (width > 0 || height > 0);
}

/** A script's click handler cannot be seen, but the hand that goes with it can. */
export function isControl(element: Element): boolean {
  const hasHand = (each: Element | null): boolean => !!each && getComputedStyle(each).cursor === 'pointer';
  return element.matches(CONTROLS) || (hasHand(element) && !hasHand(parentOf(element)));
}

export function squeeze(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function lightText(element: Element): string {
  if (element.matches('input:is([type=submit], [type=button], [type=reset])')) {
    return (element as HTMLInputElement).value;
  }
  return element instanceof HTMLElement ? element.innerText : element.textContent;
}

/** `innerText` leaves shadow trees out, so theirs follows. */
export function textOf(element: Element): string {
  const shadowed = [element, ...everyElement(element.shadowRoot ?? element)]
    .flatMap((host) => Array.from(host.shadowRoot?.childNodes ?? []))
    .map((node) =>
      node instanceof Text ? node.data : node instanceof Element && isVisible(node) ? lightText(node) : '',
    );
  return squeeze([lightText(element), ...shadowed].join(' '));
}

/** The innermost elements that show the text. */
export function byText(text: string): Element[] {
  const wanted = squeeze(text).toLowerCase();
  const bare = wanted.replaceAll(' ', '');
  // textContent needs no layout, and rules most elements out.
  const mayShow = (each: Element): boolean =>
    each.matches('input') ||
    !!each.shadowRoot ||
    each.textContent.toLowerCase().replace(/\s/g, '').includes(bare);
  const showing = everyElement(document.body ?? document).filter(
    (each) => mayShow(each) && isVisible(each) && textOf(each).toLowerCase().includes(wanted),
  );
  const outer = new Set(showing.flatMap((each) => lineage(parentOf(each))));
  const innermost = showing.filter((each) => !outer.has(each));
  const whole = innermost.filter((each) => textOf(each).toLowerCase() === wanted);
  return whole.length > 0 ? whole : innermost;
}
