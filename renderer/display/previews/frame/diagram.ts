import type { Mermaid, MermaidConfig } from 'mermaid';
import mermaidUrl from 'mermaid/dist/mermaid.min.js?url';
import type { Drawing, Theme } from './messages';
import { type Exportable, giveSize, parseSvg, serialise } from './picture';
import { portableSvg } from './portable';

/** Set by its script, which is copied as it comes, since bundling it again would slow every build. */
declare const mermaid: Mermaid;

/** A wide diagram shrinks to fit until its words would be too small to read, and then scrolls. */
const LEAST_SCALE = 0.6;
/** In the larger view, a small one grows into the room that it has. */
const MOST_SCALE = 2;
const MARGINS_PX = 34;
const PIE_COLOURS = 12;

let loading: Promise<unknown> | undefined;

function load(): Promise<unknown> {
  return new Promise((onload, onerror) =>
    document.head.append(
      Object.assign(document.createElement('script'), { src: mermaidUrl, onload, onerror }),
    ),
  );
}

function configFor(theme: Theme): MermaidConfig {
  // The slices of a pie, and the branches of a mind map, a timeline or a history.
  const series = theme.series.flatMap((colour, index): [string, string][] => [
    [`pie${index + 1}`, colour],
    [`cScale${index}`, colour],
    [`cScaleInv${index}`, colour],
    [`cScaleLabel${index}`, theme.page],
    [`git${index}`, colour],
    [`gitBranchLabel${index}`, theme.page],
  ]);
  return {
    startOnLoad: false,
    securityLevel: 'strict',
    suppressErrorRendering: true,
    theme: 'base',
    fontFamily: theme.font,
    gantt: { useWidth: Math.max(innerWidth, 600) },
    themeVariables: {
      darkMode: theme.isDark,
      fontFamily: theme.font,
      fontSize: '14px',
      background: theme.page,
      primaryColor: theme.sunken,
      primaryTextColor: theme.ink,
      primaryBorderColor: theme.resource,
      secondaryColor: theme.chosen,
      tertiaryColor: theme.side,
      tertiaryBorderColor: theme.line,
      lineColor: theme.muted,
      textColor: theme.ink,
      edgeLabelBackground: theme.page,
      noteBkgColor: theme.side,
      noteTextColor: theme.ink,
      noteBorderColor: theme.tool,
      sequenceNumberColor: theme.page,
      critBkgColor: theme.sunken,
      critBorderColor: theme.danger,
      ...Object.fromEntries(series),
      pieOpacity: 1,
      pieTitleTextSize: '16px',
      pieLegendTextSize: '14px',
      pieSectionTextColor: theme.page,
      pieStrokeColor: theme.page,
      pieOuterStrokeColor: theme.page,
      xyChart: { plotColorPalette: theme.series.join(',') },
    },
  };
}

/** Mends what Mermaid has no setting for. */
function makeLegible(svg: SVGSVGElement, { isDark }: Theme): void {
  // A sequence's highlights are given in colours for white paper, and have the theme's own text over them.
  for (const highlight of isDark ? svg.querySelectorAll('rect.rect') : [])
    highlight.setAttribute('fill-opacity', '0.15');
  // The dates of a Gantt chart would run together on one line.
  for (const date of svg.querySelectorAll('.grid .tick:nth-of-type(even) text'))
    date.setAttribute('transform', 'translate(0 13)');
}

/** Mermaid has twelve colours for a pie, and then starts again. */
function colourSlices(svg: SVGSVGElement, { series }: Theme): void {
  const slices = [...svg.querySelectorAll<SVGElement>('path.pieCircle')];
  const keys = [...svg.querySelectorAll<SVGElement>('.legend')];
  for (const [index, key] of slices.length > 0 ? keys.entries() : []) {
    if (index < PIE_COLOURS) continue;
    const colour = series[index % series.length] ?? '';
    // A very thin slice has a key, but is not drawn.
    slices.find(({ dataset }) => dataset.id === key.dataset.id)?.style.setProperty('fill', colour);
    for (const paint of ['fill', 'stroke']) key.querySelector('rect')?.style.setProperty(paint, colour);
  }
}

export async function drawDiagram(
  stage: HTMLElement,
  code: string,
  { theme, isLarge }: Drawing,
): Promise<Exportable> {
  await (loading ??= load());
  mermaid.initialize(configFor(theme));
  const svg = parseSvg((await mermaid.render('diagram', code)).svg);
  makeLegible(svg, theme);
  colourSlices(svg, theme);
  giveSize(svg);
  svg.style.background = theme.page;
  const original = svg.cloneNode(true) as SVGSVGElement;
  const { width, height } = svg.viewBox.baseVal;
  const growth = Math.min(MOST_SCALE, (innerHeight - MARGINS_PX) / height);
  if (isLarge && growth > 1) svg.style.width = `${width * growth}px`;
  Object.assign(svg.style, {
    maxWidth: '100%',
    minWidth: `${width * LEAST_SCALE}px`,
    height: 'auto',
  });
  stage.replaceChildren(svg);
  return (format) => (format === 'png' ? serialise(original) : portableSvg(original, theme.page));
}
