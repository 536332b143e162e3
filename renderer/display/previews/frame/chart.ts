import * as vega from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile, type TopLevelSpec } from 'vega-lite';
import { Handler } from 'vega-tooltip';
import { stringifyJson } from '#shared/json/exact-json';
import type { JsonObject } from '#shared/json/json';
import { chartConfig } from './chart-theme';
import type { Drawing } from './messages';
import type { Exportable } from './picture';

declare module 'vega' {
  /** Exported, but missing from its types. */
  export const typeParsers: Record<string, (value: unknown) => unknown>;
}

const MARGINS_PX = 34;
/** About the width of a character in an axis's label. */
const CHARACTER_PX = 7;

let shown: vega.View | undefined;

/** JavaScript reads 2025-03-01 as midnight in Greenwich, which an axis further west would label as February. */
function localDate(value: unknown): unknown {
  if (value === null || value === undefined || value === '') return null;
  if (typeof value !== 'string') return value;
  const [, year, month = '01', day = '01'] = /^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?$/.exec(value) ?? [];
  return Date.parse(year ? `${year}-${month}-${day}T00:00` : value);
}

/** A single chart is as wide as its frame. One that is made of several keeps the sizes of its parts. */
function fitted(spec: JsonObject, isLarge: boolean): JsonObject {
  const { row, column, facet } = (spec.encoding ?? {}) as JsonObject;
  if (!(spec.mark ?? spec.layer) || (row ?? column ?? facet)) return spec;
  const width = innerWidth - MARGINS_PX;
  if (isLarge) {
    const height = Math.min(innerHeight - MARGINS_PX, width);
    return { ...spec, width, height, autosize: { type: 'fit', contains: 'padding' } };
  }
  const height = spec.height === 'container' ? undefined : spec.height;
  return { ...spec, width, height, autosize: { type: 'fit-x', contains: 'padding' } };
}

function labelsCollide(view: vega.View): boolean {
  const scale = view.scale('x') as { domain: () => unknown[]; step?: () => number };
  const room = scale.step?.() ?? Infinity;
  return scale
    .domain()
    .some((label) => !(label instanceof Date) && String(label).length * CHARACTER_PX > room);
}

/** Labels along the bottom lie flat where they have room to, and otherwise slant. */
async function viewOf(
  spec: JsonObject,
  drawing: Drawing,
  container?: HTMLElement,
  isFlat = true,
): Promise<vega.View> {
  const { theme, isLarge } = drawing;
  const sized = fitted(spec, isLarge);
  const config = { ...chartConfig(theme), axisXDiscrete: { labelAngle: isFlat ? 0 : -40 } };
  const compiled = compile(sized as unknown as TopLevelSpec, { config }).spec;
  // The interpreter keeps a chart's expressions from being compiled as code.
  const view = new vega.View(vega.parse(compiled, undefined, { ast: true }), {
    expr: expressionInterpreter,
    renderer: container ? 'svg' : 'none',
    container,
    hover: true,
    tooltip: new Handler({ theme: theme.isDark ? 'dark' : 'light' }).call,
  });
  const errors: unknown[] = [];
  // A view only logs what goes wrong.
  Object.assign(view, { error: (error: unknown) => errors.push(error) });
  await view.runAsync();
  if (errors.length > 0) throw errors[0];
  const hasOneAxis = compiled.scales?.some(({ name }) => name === 'x');
  if (!isFlat || (hasOneAxis && !labelsCollide(view))) return view;
  view.finalize();
  return viewOf(spec, drawing, container, false);
}

export async function drawChart(stage: HTMLElement, spec: JsonObject, drawing: Drawing): Promise<Exportable> {
  // A chart that works in UTC itself wants that midnight.
  if (!stringifyJson({ ...spec, datasets: undefined }).includes('"utc')) {
    vega.typeParsers.date = localDate;
    vega.expressionFunction('toDate', localDate);
  }
  const container = document.createElement('div');
  Object.assign(container.style, { color: drawing.theme.ink, font: `12px ${drawing.theme.font}` });
  shown?.finalize();
  // The card shows a plain title, but a saved file needs it too.
  shown = await viewOf(
    typeof spec.title === 'string' ? { ...spec, title: undefined } : spec,
    drawing,
    container,
  );
  stage.replaceChildren(container);
  return async () => {
    const view = await viewOf({ padding: 16, ...spec }, drawing);
    return view.finalize().toSVG();
  };
}
