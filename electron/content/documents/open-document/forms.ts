import type { Findings } from '../office/findings';
import { attribute, childrenOf, type Element, find, isTrue, lineOf } from '../office/xml';
import { checkbox } from '../prose/symbols';

/** A form field that came from Word. Undefined for one that holds its own text. */
export function fieldmark(element: Element): string | undefined {
  const values = (name: string): string[] =>
    childrenOf(element, 'param').flatMap((one) =>
      attribute(one, ':name') === name ? [attribute(one, ':value') ?? ''] : [],
    );
  const type = attribute(element, ':type') ?? '';
  if (type.endsWith('FORMCHECKBOX')) return checkbox(isTrue(values('Checkbox_Checked')[0]));
  if (type.endsWith('FORMDROPDOWN'))
    return values('Dropdown_ListEntry')[Number(values('Dropdown_Selected')[0] ?? 0)] ?? '';
  return undefined;
}

/** A control is drawn in the text, and its state is kept apart, in a form. */
export function controlsIn(root: Element): Map<string | undefined, Element> {
  const within = (form: Element): Element[] =>
    childrenOf(form).flatMap((one) => (one.name === 'form' ? within(one) : [one]));
  return new Map(
    find(root, 'forms')
      .flatMap(within)
      .map((one) => [attribute(one, ':id') ?? '', one]),
  );
}

export function control(element: Element | undefined, findings: Findings): string {
  const get = (name: string): string | undefined => attribute(element, `:${name}`);
  const label = get('label') ?? '';
  switch (element?.name) {
    case 'checkbox':
      return `${checkbox(get('current-state') === 'checked')} ${label}`;
    case 'radio':
      return `${checkbox(isTrue(get('current-selected')))} ${label}`;
    case 'listbox':
      return childrenOf(element, 'option')
        .filter((one) => isTrue(attribute(one, ':current-selected')))
        .map((one) => attribute(one, ':label'))
        .join(', ');
    case 'button':
    case 'fixed-text':
    case 'frame':
      return label;
    case 'text':
    case 'textarea':
    case 'formatted-text':
    case 'number':
    case 'date':
    case 'time':
    case 'combobox':
      return get('current-value') ?? get('value') ?? lineOf(element);
    default:
      return findings.omit('control');
  }
}
