import { SOURCE_ATTRIBUTE, type Facts, type Inspector } from '../page-api.js';
import { focusedElement, isControl, isVisible, lineage, textOf } from './tree.js';

const UNTYPED = ['button', 'submit', 'reset', 'image', 'checkbox', 'radio', 'file', 'hidden'];

/** "Show password" turns such a field into a text field, and it is a password still. */
const passwordFields = new WeakSet<Element>();

export function isPassword(element: unknown): element is HTMLInputElement {
  if (!(element instanceof HTMLInputElement)) return false;
  if (element.type === 'password' || /-password\b/.test(element.autocomplete)) passwordFields.add(element);
  return passwordFields.has(element);
}

export function isField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return (
    element instanceof HTMLTextAreaElement ||
    (element instanceof HTMLInputElement && !UNTYPED.includes(element.type))
  );
}

export function takesText(element: Element): boolean {
  return isField(element) || (element instanceof HTMLElement && element.isContentEditable);
}

/** A label stands for its field. */
export function fieldOf(element: Element): Element {
  return (element.matches('input, select, textarea') ? null : element.closest('label')?.control) ?? element;
}

function checkedOf(element: Element): boolean | undefined {
  if (element.matches('input:is([type=checkbox], [type=radio])'))
    return (element as HTMLInputElement).checked;
  return element.ariaChecked === null ? undefined : element.ariaChecked === 'true';
}

export function factsOf(element: Element): Facts {
  const field = fieldOf(element);
  const isSelect = field instanceof HTMLSelectElement;
  return {
    tag: element.localName,
    text: textOf(element),
    testId: element.getAttribute('data-testid') || undefined,
    source: element.getAttribute(SOURCE_ATTRIBUTE) || undefined,
    href: element instanceof HTMLAnchorElement ? element.href || undefined : undefined,
    value:
      !isPassword(field) && (isSelect || isField(field as Element))
        ? (field as HTMLSelectElement).value
        : undefined,
    checked: checkedOf(field),
    options: isSelect ? [...field.options].slice(0, 50).map(({ label }) => label) : undefined,
    isPassword: isPassword(field),
    isControl: isControl(element),
    isEditable: takesText(field) && !field.hasAttribute('readonly'),
    isVisible: isVisible(element),
    isDisabled:
      field.matches(':disabled') ||
      lineage(element).some((each) => each.matches('button:disabled, [aria-disabled=true]')),
    isFocused: focusedElement() === field,
  };
}

export function detailsOf(element: Element): ReturnType<Inspector<Element>['details']> {
  const { x, y, width, height } = element.getBoundingClientRect();
  const shown = [...element.attributes].filter(({ name }) => name !== 'value' || !isPassword(element));
  return {
    attributes: Object.fromEntries(shown.slice(0, 50).map(({ name, value }) => [name, value])),
    box: { x, y, width, height },
  };
}
