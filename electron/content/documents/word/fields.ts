import type { Findings } from '../office/findings';
import { attribute, child, childrenOf, type Element } from '../office/xml';
import { asShown, checkbox } from '../prose/symbols';
import { isOn, valueOf } from './styles';

interface Field {
  code: string;
  /** What a form field shows, which its saved result would only repeat. */
  answer?: string;
  hasResult: boolean;
}

/** Fields that never show anything, such as the entries for an index. */
const MARKERS = /^(XE|TC|TA|RD|SET|ASK|PRIVATE|ADVANCE|ADDIN|FORMTEXT|)$/;
const PAGE_NUMBERS = /^(PAGE|NUMPAGES|SECTIONPAGES)$/;

function answerOf(form: Element | undefined): string | undefined {
  const box = child(form, 'checkBox');
  if (box) return checkbox(isOn(child(box, 'checked') ?? child(box, 'default')));
  const list = child(form, 'ddList');
  if (!list) return undefined;
  const chosen = Number(valueOf(list, 'result') ?? valueOf(list, 'default') ?? 0);
  return valueOf(childrenOf(list, 'listEntry')[chosen]) ?? '';
}

/** What a field shows that its saved result does not hold. */
export function fieldEnding({ code, answer, hasResult }: Field, findings: Findings): string {
  if (answer !== undefined) return answer;
  const [first = '', argument = ''] = code.trim().split(/\s+/);
  const kind = first.toUpperCase();
  if (kind === 'HYPERLINK') return /^\s*\w+\s+"([^"]+)"/.exec(code)?.[1]?.replace(/.+/, ' ($&)') ?? '';
  if (hasResult || MARKERS.test(kind)) return '';
  if (kind === 'SYMBOL' && Number(argument) > 0)
    return asShown(String.fromCharCode(Number(argument)), /\\f\s*"([^"]+)"/.exec(code)?.[1], findings);
  if (!PAGE_NUMBERS.test(kind))
    findings.lose('Some fields were saved without their values, and are sent as their codes.');
  return `[Field: ${code.trim()}]`;
}

/** A field is marks among the runs: its start, a code, a divider, a result and its end. Fields nest, and span paragraphs. */
export class Fields {
  readonly #open: Field[] = [];

  constructor(private readonly findings: Findings) {}

  /** Text inside a field's code is not shown. */
  shown(text: string): string {
    const unshown = this.#open.findLast(({ hasResult, answer }) => !hasResult || answer !== undefined);
    if (unshown) unshown.code += text;
    return unshown ? '' : text;
  }

  code(text: string): void {
    const field = this.#open.at(-1);
    if (field) field.code += text;
  }

  mark(element: Element): string {
    const type = attribute(element, ':fldCharType');
    const field = this.#open.at(-1);
    if (type === 'begin')
      this.#open.push({ code: '', hasResult: false, answer: answerOf(child(element, 'ffData')) });
    else if (field && type === 'separate') field.hasResult = true;
    else if (field) {
      this.#open.pop();
      return this.shown(fieldEnding(field, this.findings));
    }
    return '';
  }

  /** A field that never ends would take the text after it for its code. */
  rest(): string {
    return this.#open
      .splice(0)
      .map((field) => fieldEnding(field, this.findings))
      .join('');
  }
}
