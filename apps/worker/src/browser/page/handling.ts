// The part of an action that is done in the page. Presses and keys come from the browser, as a person's do.
import type { Point } from '../page-api.js';
import { formOf, submitterOf } from './activation.js';
import { fieldOf, isField } from './facts.js';
import { elementAt, focusedElement, lineage, squeeze } from './tree.js';

const PICKED = ['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range'];
const SPOTS = [0.5, 0.15, 0.85];

function covering(hit: Element | null): string {
  return hit ? `it is covered by a <${hit.localName}>` : 'it is outside the window';
}

export function reveal(element: Element): void {
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
}

export function aim(element: Element): Point | string {
  const points = [...element.getClientRects()].flatMap((box) => {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width <= 0 || height <= 0) return [];
    return SPOTS.flatMap((down) =>
      SPOTS.map((across) => ({ x: left + width * across, y: top + height * down })),
    );
  });
  const reaches = (point: Point): boolean => {
    const hit = elementAt(point);
    // A styled checkbox lies under its label, and a button's icon may let the pointer through.
    const standsIn = hit && (fieldOf(hit) === element || hit === element.closest('button, a[href]'));
    return standsIn || lineage(hit).includes(element);
  };
  return points.find(reaches) ?? covering(points[0] ? elementAt(points[0]) : null);
}

export function through(frame: Element, { x, y }: Point): Point | string {
  const box = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = box.width / (frame as HTMLElement).offsetWidth;
  const point = {
    x: box.left + (frame.clientLeft + parseFloat(paddingLeft) + x) * scale,
    y: box.top + (frame.clientTop + parseFloat(paddingTop) + y) * scale,
  };
  return elementAt(point) === frame ? point : covering(elementAt(point));
}

export function focus(element: Element, caret?: 'all' | 'end'): boolean {
  const field = fieldOf(element) as HTMLElement;
  const wasFocused = focusedElement() === field;
  field.focus();
  if (focusedElement() !== field) return false;
  if (caret === 'all' || (caret === 'end' && !wasFocused)) {
    if (isField(field)) field.select();
    else if (field.isContentEditable) getSelection()?.selectAllChildren(field);
    if (caret === 'end') getSelection()?.modify('move', 'forward', 'documentboundary');
  }
  return true;
}

function announceChange(field: Element): null {
  for (const type of ['input', 'change'])
    field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return null;
}

export function select(element: Element, wanted: string): string | null {
  const field = fieldOf(element);
  if (!(field instanceof HTMLSelectElement)) return 'it is no <select>; click it, and then the option';
  const options = [...field.options].filter((option) => !option.matches(':disabled'));
  const option =
    options.find(({ value }) => value === wanted) ??
    options.find(({ label }) => squeeze(label) === squeeze(wanted));
  if (!option) return `its options are ${options.map(({ label }) => label).join(', ')}`;
  field.selectedIndex = option.index;
  return announceChange(field);
}

export function isPicked(element: Element): boolean {
  const field = fieldOf(element);
  return field instanceof HTMLInputElement && PICKED.includes(field.type);
}

export function setValue(element: Element, value: string): string | null {
  const field = fieldOf(element) as HTMLInputElement;
  const before = field.value;
  field.value = value;
  if (field.value.toLowerCase() === value.toLowerCase()) return announceChange(field);
  field.value = before;
  return `that is no value for a field of type ${field.type}`;
}

export function submit(element: Element): string | null {
  const form = formOf(element);
  const submitter = submitterOf(element);
  if (!form) return 'it is in no form';
  if (submitter?.matches(':disabled')) return "the form's submit button is disabled";
  const isChecked = !form.noValidate && !submitter?.hasAttribute('formnovalidate');
  if (isChecked && !form.reportValidity()) return 'a field of the form is not valid';
  form.requestSubmit(submitter);
  return null;
}
