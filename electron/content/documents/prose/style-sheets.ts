import { selectAll } from 'css-select';
import { DomUtils, type parseDocument } from 'htmlparser2';
import postcss from 'postcss';
import type { Findings } from '../office/findings';

type Page = ReturnType<typeof parseDocument>;
type PageElement = ReturnType<typeof DomUtils.getElementsByTagName>[number];

/** These change what text says: whether it shows, is struck out, raised, or in the Symbol font. */
const MEANINGFUL = /^(display|visibility|text-decoration(-line)?|vertical-align|position|top|font-family)$/i;

/** Ids outweigh classes, and classes outweigh tags. */
function weightOf(selector: string): number {
  const times = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
  return times(/#/g) * 10_000 + times(/[.[:]/g) * 100 + times(/(^|[\s>+~])\w/g);
}

function matching(selector: string, page: Page): PageElement[] {
  try {
    return selectAll<Page | Page['children'][number], PageElement>(selector, page);
  } catch {
    // A browser too skips a selector that it does not know, and one such as `::before` names no element.
    return [];
  }
}

/** What the page's own and `linked` style sheets say of each element, weakest first. Rules for one medium or width are skipped. */
export function sheetStyles(page: Page, linked: string[], findings: Findings): Map<PageElement, string> {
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
    const css = nodes.filter((node) => node.type === 'decl' && MEANINGFUL.test(node.prop)).join(';');
    return css ? selectors.map((selector) => ({ selector, css, weight: weightOf(selector) })) : [];
  });
  const styles = new Map<PageElement, string>();
  for (const { selector, css } of applied.sort((a, b) => a.weight - b.weight))
    for (const element of matching(selector, page))
      styles.set(element, `${styles.get(element) ?? ''}${css};`);
  return styles;
}
