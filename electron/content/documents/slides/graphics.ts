import type { Archive } from '../office/archive';
import type { Findings } from '../office/findings';
import { attribute, child, childrenOf, type Element, find, isTrue } from '../office/xml';
import { aside, type Block, joined, MERGED_ABOVE, MERGED_LEFT, paragraph, table } from '../prose/blocks';
import { CHARTS, readChart } from './chart';
import { alternative, readText, type TextSource } from './text';

/** Properties, and the geometry of DrawingML and of VML, the older markup for shapes. */
const SILENT =
  /Pr$|^(style|xfrm|extLst|extent|effectExtent|simplePos|position[HV]|sizeRel[HV]|wrap\w*|linkedTxbx|bg|whole|shapetype|fill|stroke|shadow|path|formulas|handles|lock|anchorlock|extrusion|callout|skew|border\w+)$/;
const GROUPS =
  /^(inline|anchor|graphic|graphicData|graphicFrame|grpSp|wgp|wpc|wsp|txbx|cxnSp|lockedCanvas|group|shape|rect|roundrect|oval|line|polyline|arc|curve|textbox)$/;

function descriptionOf(element: Element): string | undefined {
  const properties = child(element, 'docPr') ?? child(childrenOf(element)[0], 'cNvPr');
  return attribute(properties, 'descr') || attribute(properties, 'title') || attribute(element, 'alt');
}

/** Reads the shapes, pictures, tables, charts and diagrams of Word and PowerPoint. */
export class Graphics implements TextSource {
  constructor(
    private readonly archive: Archive,
    readonly targets: Map<string | undefined, string>,
    readonly findings: Findings,
    /** Reads a Word text box, or a slide's shape. */
    private readonly readHolder: (holder: Element) => Block[],
  ) {}

  inWord(drawing: Element): string {
    const text = joined(this.within(drawing));
    return text.includes('\n') ? `\n${text}\n` : text;
  }

  within(parent: Element | undefined, description?: string): Block[] {
    return childrenOf(parent).flatMap((element) => {
      const blocks = this.#read(element, descriptionOf(element) || description);
      const isHidden = isTrue(attribute(child(childrenOf(element)[0], 'cNvPr'), 'hidden'));
      return isHidden ? paragraph(aside('Hidden shape', blocks)) : blocks;
    });
  }

  #read(element: Element, description: string | undefined): Block[] {
    const { findings } = this;
    const { name } = element;
    const picture = (): Block[] => paragraph(findings.omit('picture', description));
    switch (name) {
      case 'AlternateContent':
        return this.within(alternative(element), description);
      case 'txbxContent':
        return paragraph(aside('Text box', this.readHolder(element)));
      case 'sp':
        return [...this.readHolder(element), ...(child(element, 'spPr', 'blipFill') ? picture() : [])];
      case 'pic':
        if (find(element, 'videoFile', 'audioFile').length === 0) return picture();
        return paragraph(findings.omit('media', description));
      case 'spPr':
        return child(element, 'blipFill') ? picture() : [];
      case 'imagedata':
      case 'image':
        return picture();
      case 'textpath':
        return paragraph(attribute(element, 'string') ?? '');
      case 'tbl':
        return table(
          childrenOf(element, 'tr').map((row) => childrenOf(row, 'tc').map((cell) => this.#cell(cell))),
        );
      case 'chart':
        return this.#chart(element, description);
      case 'relIds':
        return this.#diagram(element);
      case 'oleObj':
      case 'OLEObject':
        return paragraph(
          findings.omit('object', attribute(element, 'progId') ?? attribute(element, 'ProgID')),
        );
      case 'control':
        return paragraph(findings.omit('control'));
      case 'contentPart':
      case 'ink':
        return paragraph(findings.omit('drawing', description));
      default:
        if (SILENT.test(name)) return [];
        if (GROUPS.test(name)) return this.within(element, description);
        findings.doNotKnow(name);
        return find(element, 'txBody').flatMap((body) => readText(body, this));
    }
  }

  #cell(cell: Element): string {
    const merged = isTrue(attribute(cell, 'vMerge'))
      ? MERGED_ABOVE
      : isTrue(attribute(cell, 'hMerge'))
        ? MERGED_LEFT
        : '';
    return [merged, joined(readText(child(cell, 'txBody'), this), '\n')].filter(Boolean).join(' ');
  }

  #chart(element: Element, description: string | undefined): Block[] {
    const blocks = readChart(this.archive.root(this.targets.get(attribute(element, ':id'))));
    if (blocks.length === 0) return paragraph(this.findings.omit('chart', description));
    this.findings.remarks.add(CHARTS);
    return blocks;
  }

  #diagram(element: Element): Block[] {
    const points = find(this.archive.root(this.targets.get(attribute(element, ':dm'))), 'pt');
    this.findings.lose('Diagrams are sent as their words, without what joins them.');
    return paragraph(
      aside(
        'Diagram',
        points.flatMap((point) => readText(child(point, 't'), this)),
      ),
    );
  }
}
