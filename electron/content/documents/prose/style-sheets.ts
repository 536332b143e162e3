import { selectAll } from 'css-select';
import { DomUtils, type parseDocument } from 'htmlparser2';
import postcss, { type Declaration } from 'postcss';
import type { Findings } from '../office/findings';

type Page = ReturnType<typeof parseDocument>;
type PageElement = ReturnType<typeof DomUtils.getElementsByTagName>[number];

/** These change what text says: whether it shows, stands apart, is struck out or raised, and which signs it has. */
const MEANINGFUL =
  /^(display|visibility|float|text-decoration(-line)?|vertical-align|position|top|font-(family|size)|list-style(-type)?)$/i;
const PSEUDO_ELEMENT = /::?(before|after)$/;

/** What style sheets say of one element: its declarations, weakest first, and the text that they put around its own. */
export interface SheetStyle {
  css: string;
  before?: string;
  after?: string;
}

/** Only plain text counts, and none that is there to be hidden. */
function addedText(declarations: Declaration[]): string | undefined {
  if (declarations.some(({ value }) => /^(hidden|none)$/.test(value))) return undefined;
  const content = declarations.findLast(({ prop }) => prop === 'content')?.value ?? '';
  return /^(["'])([^"']*)\1$/
    .exec(content)?.[2]
    ?.replace(/\\([\da-f]{1,5}) ?/gi, (_, code: string) => String.fromCodePoint(parseInt(code, 16)));
}

/** Ids outweigh classes, and classes outweigh tags. */
function weightOf(selector: string): number {
  const times = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
  return times(/#/g) * 10_000 + times(/[.[:]/g) * 100 + times(/(^|[\s>+~])\w/g);
}

function matching(selector: string, page: Page): PageElement[] {
  try {
    return selectAll<Page | Page['children'][number], PageElement>(selector, page);
  } catch {
    // A browser too skips a selector that it does not know.
    return [];
  }
}

/** What the page's own and `linked` style sheets say of each element. Rules for one medium or width are skipped. */
export function sheetStyles(page: Page, linked: string[], findings: Findings): Map<PageElement, SheetStyle> {
  const own = DomUtils.getElementsByTagName('style', page).map((one) => DomUtils.textContent(one));
  const rules = [...linked, ...own].flatMap((css) => {
    try {
      return postcss
        .parse(css.replace(/<!--|-->/g, ''), { map: false })
        .nodes.filter((node) => node.type === 'rule');
    } catch {
      findings.lose(
        'Its style sheet cannot be read, so raised, hidden or struck-out text may not be marked.',
      );
      return [];
    }
  });
  const applied = rules.flatMap(({ selectors, nodes }) => {
    const declarations = nodes.filter((node) => node.type === 'decl');
    const css = declarations.filter(({ prop }) => MEANINGFUL.test(prop)).join(';');
    const text = addedText(declarations);
    return selectors.flatMap((selector) => {
      const side = PSEUDO_ELEMENT.exec(selector)?.[1];
      const style = side ? text && { css: '', [side]: text } : css && { css: `${css};` };
      return style
        ? { selector: selector.replace(PSEUDO_ELEMENT, ''), style, weight: weightOf(selector) }
        : [];
    });
  });
  const styles = new Map<PageElement, SheetStyle>();
  for (const { selector, style } of applied.sort((a, b) => a.weight - b.weight))
    for (const element of matching(selector, page)) {
      const weaker = styles.get(element);
      styles.set(element, { ...weaker, ...style, css: (weaker?.css ?? '') + style.css });
    }
  return styles;
}
