import type { View } from 'vega';
import { Handler } from 'vega-tooltip';
import type { JsonObject } from '#shared/json/json';
import { chartView, readDatesLocally } from './chart-view';
import type { Drawing } from './messages';
import type { Exportable } from './picture';

const MARGINS_PX = 34;

let shown: View | undefined;

export async function drawChart(
  stage: HTMLElement,
  spec: JsonObject,
  { theme, isLarge }: Drawing,
): Promise<Exportable> {
  readDatesLocally(spec);
  const width = innerWidth - MARGINS_PX;
  const size = { width, height: isLarge ? Math.min(innerHeight - MARGINS_PX, width) : undefined };
  const container = document.createElement('div');
  Object.assign(container.style, { color: theme.ink, font: `12px ${theme.font}` });
  const tooltip = new Handler({ theme: theme.isDark ? 'dark' : 'light' }).call;
  shown?.finalize();
  // The card shows a plain title, but a saved file needs it too.
  const untitled = typeof spec.title === 'string' ? { ...spec, title: undefined } : spec;
  shown = await chartView(untitled, theme, size, { container, tooltip });
  stage.replaceChildren(container);
  return async () => {
    const view = await chartView({ padding: 16, ...spec }, theme, size);
    return view.finalize().toSVG();
  };
}
