// What a gesture would set off, for the worker's guard to judge.
import type { Gesture, Inspector, Point } from '../page-api.js';
import { isField, isPassword, takesText } from './facts.js';
import { elementAt, isControl, lineage, textOf } from './tree.js';

const SUBMITTERS = 'button:not([type=button], [type=reset]), input[type=submit], input[type=image]';
const FRAMES = 'iframe, frame, object, embed';

export function formOf(element: Element): HTMLFormElement | null {
  if (element instanceof HTMLFormElement) return element;
  return (element as HTMLInputElement).form ?? element.closest('form');
}

/** The element if it is a submit button, or else the form's first. */
export function submitterOf(element: Element): HTMLElement | undefined {
  const form = formOf(element);
  const all = (element.getRootNode() as ParentNode).querySelectorAll<HTMLButtonElement>(SUBMITTERS);
  const own = [...all].filter((button) => form && button.form === form);
  return own.find((button) => button.contains(element)) ?? own[0];
}

export function activated(element: Element, gesture: Gesture, at?: Point): Element[] {
  if (gesture === 'space' && takesText(element)) return [];
  const hit = (at && elementAt(at)) ?? element;
  const around = [...lineage(hit), ...lineage(element)].filter(
    (each) => each.matches('label') || isControl(each),
  );
  const labelled = around.map((each) => (each instanceof HTMLLabelElement ? each.control : null));
  const submits = gesture === 'submit' || (gesture === 'enter' && element.matches('input, select'));
  // The text of a control counts even where the pointer lands beside it, and that of a mere backdrop does not.
  const inner = hit !== element && (hit.children.length === 0 || hit.matches(FRAMES)) ? hit : null;
  const all = [element, inner, ...around, ...labelled, submits ? submitterOf(element) : null];
  return [...new Set(all)].filter((each): each is Element => !!each && !each.matches('html, body'));
}

export function wording(element: Element): ReturnType<Inspector<Element>['wording']> {
  const form = formOf(element);
  // A form's text is that of all its buttons, and a draft is no label.
  const isWordy = element instanceof HTMLFormElement || element.matches('select') || takesText(element);
  const hasValue = element.matches('input, button') && !isPassword(element);
  const texts = [
    isWordy ? null : textOf(element),
    hasValue ? (element as HTMLInputElement).value : null,
    ...['title', 'aria-label', 'alt', 'href', 'formaction'].map((name) => element.getAttribute(name)),
    form?.getAttribute('action'),
  ];
  const href = !isField(element) && element.matches('a, area') ? element.getAttribute('href') : null;
  return {
    texts: texts.filter((text): text is string => !!text),
    address: href === null ? undefined : (URL.parse(href, element.baseURI)?.href ?? href),
    isFrame: element.matches(FRAMES),
  };
}
