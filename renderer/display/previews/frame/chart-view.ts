import * as vega from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile, type TopLevelSpec } from 'vega-lite';
import { stringifyJson } from '#shared/json/exact-json';
import type { JsonObject } from '#shared/json/json';
import { chartConfig } from './chart-theme';
import type { Theme } from './messages';

declare module 'vega' {
  /** Exported, but missing from its types. */
  export const typeParsers: Record<string, (value: unknown) => unknown>;
  export const textMetrics: { width: (item: object, text?: string | number) => number };
  export function font(item: object): string;
}

/** About the width of a character in an axis's label. */
const CHARACTER_PX = 7;

/** JavaScript reads 2025-03-01 as midnight in Greenwich, which an axis further west would label as February. */
function localDate(value: unknown): unknown {
  if (value === null || value === undefined || value === '') return null;
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  // The number 2024 is a year too, and not two seconds into 1970.
  const [, year, month = '01', day = '01'] = /^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?$/.exec(String(value)) ?? [];
  if (year) return Date.parse(`${year}-${month}-${day}T00:00`);
  return typeof value === 'string' ? Date.parse(value) : value;
}

export function readDatesLocally(spec: JsonObject): void {
  // A chart that works in UTC itself wants that midnight.
  if (stringifyJson({ ...spec, datasets: undefined }).includes('"utc')) return;
  vega.typeParsers.date = localDate;
  vega.expressionFunction('toDate', localDate);
}

/** With no height, the chart takes what it needs. */
interface Size {
  width: number;
  height?: number;
}

/** A single chart is as wide as its frame. One that is made of several keeps the sizes of its parts. */
function fitted(spec: JsonObject, { width, height: fixed }: Size): JsonObject {
  const { row, column, facet } = (spec.encoding ?? {}) as JsonObject;
  if (!(spec.mark ?? spec.layer) || (row ?? column ?? facet)) return spec;
  if (fixed) return { ...spec, width, height: fixed, autosize: { type: 'fit', contains: 'padding' } };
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
export async function chartView(
  spec: JsonObject,
  theme: Theme,
  size: Size,
  onScreen?: Pick<vega.ViewOptions, 'container' | 'tooltip'>,
  isFlat = true,
): Promise<vega.View> {
  const sized = fitted(spec, size);
  const config = { ...chartConfig(theme), axisXDiscrete: { labelAngle: isFlat ? 0 : -40 } };
  const compiled = compile(sized as unknown as TopLevelSpec, { config }).spec;
  // The interpreter keeps a chart's expressions from being compiled as code.
  const view = new vega.View(vega.parse(compiled, undefined, { ast: true }), {
    expr: expressionInterpreter,
    renderer: onScreen ? 'svg' : 'none',
    hover: true,
    ...onScreen,
  });
  const errors: unknown[] = [];
  // A view only logs what goes wrong.
  Object.assign(view, { error: (error: unknown) => errors.push(error) });
  await view.runAsync();
  if (errors.length > 0) throw errors[0];
  const hasOneAxis = compiled.scales?.some(({ name }) => name === 'x');
  if (!isFlat || (hasOneAxis && !labelsCollide(view))) return view;
  view.finalize();
  return chartView(spec, theme, size, onScreen, false);
}
